import sys

import httpx
from httpx_sse import connect_sse

with httpx.Client(timeout=60) as client, connect_sse(client, "GET", sys.argv[1]) as stream:
    for event in stream.iter_sse():
        print(event.event, flush=True)
