"""Serves ZenML, which may not call out, as it would to try a connector's credentials: serve.py PORT"""

import sys

import uvicorn


def stay_local(event, arguments):
    if event == "socket.connect" or (event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"):
        raise ConnectionRefusedError("This server opens no connection.")


sys.addaudithook(stay_local)
app = "zenml.zen_server.zen_server_api:app"
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), loop="asyncio", log_level="error", access_log=False)
