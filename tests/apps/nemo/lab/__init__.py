import sys


def _stay_local(event, args):
    """NEMO would switch the interlocks of tools and doors over the network."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise OSError("This server opens no connection")


sys.addaudithook(_stay_local)
