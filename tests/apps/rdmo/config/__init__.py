import sys


def _stay_local(event, args):
    """RDMO would call issue trackers and repositories."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise OSError("This server opens no connection")


sys.addaudithook(_stay_local)
