"""Pieces of a page, for apps that a test writes in a few lines."""

import html
from urllib.parse import parse_qsl, urlsplit


def sent(handler):
    """The fields of a request's body, or else of its query."""
    return dict(parse_qsl(handler.arrival.body.decode() or urlsplit(handler.path).query, keep_blank_values=True))


def form(*fields, button="Speichern"):
    return f'<form method="post">{"".join(f"<p>{field}</p>" for field in fields)}<button>{button}</button></form>'


def line(key, value="", more=""):
    return f'<label>{key.title()} <input name="{key}" value="{html.escape(value)}" {more}></label>'


def table(headers, rows):
    body = "".join(f"<tr>{''.join(f'<td>{cell}' for cell in row)}" for row in rows)
    return f"<table><thead><tr>{''.join(f'<th>{header}' for header in headers)}<tbody>{body}</table>"
