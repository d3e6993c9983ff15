export * from "./dist/podium-chart.js";
