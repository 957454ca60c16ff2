"""The reference chat application: `python server.py [LOG] [PORT]`, or `uvicorn server:app`."""

import hashlib
import os
import secrets
import sys

import uvicorn
from fastapi import FastAPI, Request
from model import agent

from turnlog.adapters.http import ChatAPI, chat_page


def signed_in_user(request: Request) -> str | None:
    """Put your own sign-in here. The log gets a digest, so reading it lets nobody in."""
    token = request.cookies.get("visitor")
    return hashlib.sha256(token.encode()).hexdigest() if token else None


arguments = sys.argv[1:] if __name__ == "__main__" else []
target = arguments[0] if arguments else os.environ.get("CHAT_LOG", "chat.db")
chat = ChatAPI(target, agent, owner=signed_in_user, budget=8000)
page = FastAPI(openapi_url=None)
page.mount("/", chat_page())


@page.middleware("http")
async def sign_in(request: Request, call_next):
    """Every new browser is a new user."""
    response = await call_next(request)
    if "visitor" not in request.cookies:
        secure, year = request.url.scheme == "https", 365 * 24 * 3600
        response.set_cookie("visitor", secrets.token_hex(16), year, httponly=True, secure=secure)
    return response


app = FastAPI(lifespan=chat.lifespan, openapi_url=None)
app.mount("/api", chat)
app.mount("/", page)

if __name__ == "__main__":
    uvicorn.run(app, port=int(arguments[1]) if arguments[1:] else 8000)
