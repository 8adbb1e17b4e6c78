"""A player who calls the real handlers with whole payload-2.0 events."""

import json
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import parse_qsl
from uuid import uuid4

from werkzeug import Request

from fourfold_cli.local.events import ORIGIN_SECRET

HOST = "fourfold.example"
DAY = "2027-03-01"


@dataclass
class Reply:
    status: int
    headers: dict
    cookies: list
    body: dict | None

    @property
    def problem(self):
        """Status and code, once the reply is known to be a proper problem."""
        assert self.headers["Content-Type"] == "application/problem+json"
        assert self.headers["Cache-Control"] == "no-store"
        assert self.body["status"] == self.status
        assert self.body["title"]
        assert self.body["detail"]
        return self.status, self.body["code"]


def action(type, word=None, revision=0):
    return {"id": str(uuid4()), "revision": revision, "type": type, "word": word}


class Player:
    """Keeps cookies, and a clock that stands still until a test moves it."""

    def __init__(self, stack):
        self.gateway = stack.gateway
        self.now = f"{DAY}T12:00:00Z"
        self.cookies = []
        self.revision = 0

    def today(self, **changes):
        return self.request("GET", "/api/ladder/today", **changes)

    def act(self, type, word=None):
        reply = self.send(action(type, word, self.revision))
        self.revision = reply.body.get("revision", self.revision)
        return reply

    def walk(self, *words):
        return [self.act("move", word) for word in words][-1]

    def send(self, body, day=DAY, **changes):
        text = body if isinstance(body, str | None) else json.dumps(body)
        return self.request("POST", f"/api/ladder/{day}/actions", body=text, **changes)

    def request(self, method, path, headers=None, **changes):
        """The path may have a query. The template's routes decide which handler answers."""
        path, _, query = path.partition("?")
        route, _ = self.gateway._match(Request.from_values(path, method=method))
        handler = self.gateway.handlers[self.gateway._owners[route]]
        event = self._event(method, path, query) | changes
        event["headers"] |= headers or {}
        result = handler({key: each for key, each in event.items() if each is not None}, None)
        for cookie in result["cookies"]:
            self.keep(cookie)
        body = json.loads(result["body"]) if result["body"] else None
        return Reply(result["statusCode"], result["headers"], result["cookies"], body)

    def keep(self, set_cookie):
        pair, *attributes = set_cookie.split("; ")
        name = pair.partition("=")[0]
        self.cookies = [each for each in self.cookies if each.partition("=")[0] != name]
        if "Max-Age=0" not in attributes:
            self.cookies.append(pair)

    def _event(self, method, path, query):
        now = datetime.fromisoformat(self.now)
        gateway = "abcdef1234.execute-api.us-east-1.amazonaws.com"
        return {
            "version": "2.0",
            "routeKey": "$default",
            "rawPath": path,
            "rawQueryString": query,
            "queryStringParameters": dict(parse_qsl(query, keep_blank_values=True)) or None,
            "cookies": self.cookies or None,
            "headers": {
                "content-type": "application/json",
                "host": gateway,
                "x-forwarded-proto": "https",
                "x-origin-secret": ORIGIN_SECRET,
                "x-viewer-host": HOST,
            },
            "requestContext": {
                "accountId": "123456789012",
                "apiId": "abcdef1234",
                "domainName": gateway,
                "domainPrefix": "abcdef1234",
                "http": {
                    "method": method,
                    "path": path,
                    "protocol": "HTTP/1.1",
                    "sourceIp": "192.0.2.1",
                    "userAgent": "tests",
                },
                "requestId": str(uuid4()),
                "routeKey": "$default",
                "stage": "$default",
                "time": now.strftime("%d/%b/%Y:%H:%M:%S +0000"),
                "timeEpoch": int(now.timestamp() * 1000),
            },
            "isBase64Encoded": False,
        }
