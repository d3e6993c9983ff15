apiVersion: 1
providers:
  - name: Podium
    type: file
    options: {path: /etc/podium/dashboards}
