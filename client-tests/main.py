"""Posts and reads with the generated Python client. scripts/test-clients puts this file beside it."""

import sys
import time
from datetime import datetime, timezone

from openapi_client import ApiClient, Configuration, OperateApi, ReadApi, RecordApi
from openapi_client.models import Envelope, RecordViewsRequest, View, ViewInArray

client = ApiClient(Configuration(host=sys.argv[1]))
record, read = RecordApi(client), ReadApi(client)


def view(session, kind=View, **more):
    return kind(video_id="python", session_id=session, watched_sec=45, country="PY", **more)


now = datetime.now(timezone.utc)
for body in view("single"), [view("array", ViewInArray)], Envelope(sent_at=now, views=[view("envelope", viewed_at=now)]):
    receipt = record.record_views(RecordViewsRequest(body))
    assert receipt.accepted == 1, receipt

posted = datetime.now(timezone.utc)
while (chart := read.read_list(window="1h", country="PY")).to <= posted:
    time.sleep(0.2)
assert [(video.video_id, video.views) for video in chart.videos] == [("python", 3)], chart
assert read.read_count("python").views == 3
assert read.read_list(window="all").var_from is None
assert OperateApi(client).read_status().counter == "up"
