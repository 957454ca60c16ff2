"""A runner served over HTTP, to the Vercel AI SDK's `useChat` and to AG-UI's clients."""

from turnlog.adapters.extras import needs_extra

with needs_extra("http"):
    from turnlog.adapters.http.app import ChatAPI, chat_page

__all__ = ["ChatAPI", "chat_page"]
