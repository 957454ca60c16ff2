// The open chat. The server's history is the truth: every action and every change reads it again.

import { renderMessage, textOf } from "./messages.js";
import { $, chatPath, openChat, read, request, serially, showAll } from "./page.js";
import { refreshSidebar } from "./sidebar.js";

const SETTLING_MS = 600; // The second click of a double click must not hit what took the first's place.
let history = [];
let pages = 1;
let live = null; // The reply that is being written, with its stream.
let unsent = null; // Its ids stay the same until it is stored, so that sending again is a repeat.
let actedAt = -Infinity;

const refresh = serially(async () => {
  const id = openChat();
  const found = { messages: [], cursor: id ? "" : null, running: null };
  try {
    for (let page = 0; page < pages && found.cursor !== null; page++) {
      const next = await read(`${chatPath(id)}/messages${found.cursor && `?cursor=${found.cursor}`}`);
      Object.assign(found, { messages: [...next.messages, ...found.messages], cursor: next.cursor, running: found.running ?? next.running });
    }
  } catch (error) {
    if (error.status !== 404) throw error;
    if (id === openChat()) location.replace("#");
  }
  if (id !== openChat()) return;
  history = found.messages;
  $("earlier").hidden = !found.cursor;
  if (live?.id !== found.running || live?.source.readyState === EventSource.CLOSED) follow(id, found.running);
  render();
});

function render() {
  const scroller = $("scroller");
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  const queued = history.filter((message) => message.metadata?.status === "queued");
  const writing = live ? [{ id: live.id, role: "assistant", parts: live.parts, metadata: { status: "running" } }] : [];
  showAll($("turns"), [...history.filter((each) => !queued.includes(each)), ...writing, ...queued], (each) => renderMessage(each, act));
  $("welcome").hidden = Boolean(openChat());
  $("stop").hidden = !live;
  if (atEnd) scroller.scrollTop = scroller.scrollHeight;
}

function follow(chatId, replyId) {
  live?.source.close();
  live = replyId && { id: replyId, parts: [], source: new EventSource(`api/${chatPath(chatId)}/stream`) };
  if (!live) return;
  const { parts, source } = live;
  source.onerror = () => source.readyState === EventSource.CLOSED && setTimeout(refresh, 500);
  source.onmessage = ({ data }) => {
    if (data === "[DONE]") return source.close(), refresh();
    const { type, delta, toolCallId, toolName, input, ...rest } = JSON.parse(data);
    if (type === "start") parts.length = 0;
    else if (type === "text-start" || type === "reasoning-start") parts.push({ type: rest.id, text: "" });
    else if (type === "text-delta" || type === "reasoning-delta") parts.at(-1).text += delta;
    else if (type === "tool-input-available") parts.push({ type: `tool-${toolName}`, toolCallId, input });
    else if (type.startsWith("tool-output")) Object.assign(parts.find((part) => part.toolCallId === toolCallId), rest, { state: type.slice(5) });
    render();
  };
}

// The reply is followed like one from any other window, so this stream is not needed.
async function post(message, more = {}, id = openChat()) {
  await (await request("POST", "chat", { id, messages: [message], ...more })).body.cancel();
}

const userMessage = (id, text) => ({ id, role: "user", parts: [{ type: "text", text }] });
const messagePath = (message) => `${chatPath(openChat())}/messages/${encodeURIComponent(message.id)}`;
const once = (action) => async (...given) => {
  if (performance.now() - actedAt < SETTLING_MS) return;
  actedAt = performance.now();
  await action(...given);
  await refresh();
};

const act = {
  edit: (message, text) => post(userMessage(message.id, text), { messageId: message.id }).then(refresh),
  regenerate: once((reply) => {
    const asked = history[history.findIndex((each) => each.id === reply.id) - 1];
    return post(userMessage(asked.id, textOf(asked) || "…"), { trigger: "regenerate-message" });
  }),
  answer: once((reply, approved) => {
    const asked = reply.parts.filter((part) => part.state === "approval-requested");
    return post({ ...reply, parts: asked.map(({ approval }) => ({ state: "approval-responded", approval: { ...approval, approved } })) });
  }),
  select: (version) => request("PUT", `${chatPath(openChat())}/version`, { version }).then(refresh),
  rate: (message, feedback) => request("PUT", `${messagePath(message)}/feedback`, { feedback }).then(refresh),
  remove: (message) => request("DELETE", messagePath(message)).then(refresh),
};

async function send(text) {
  if (!text.trim()) return;
  const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const from = openChat();
  if (unsent?.text !== text || unsent.from !== from) unsent = { text, from, id: newId(), chat: from || newId() };
  const { id, chat } = unsent;
  await post(userMessage(id, text), {}, chat);
  unsent = null;
  if (from === openChat() && $("text").value === text) ($("text").value = ""), $("text").oninput();
  if (!from) location.hash = encodeURIComponent(chat);
  await refresh();
  $("scroller").scrollTop = $("scroller").scrollHeight;
}

// A chat that has no message yet is not on the server, so its draft stays in this window.
const drafts = new Map();
const saveDrafts = serially(async () => {
  for (const [id, text] of drafts) {
    drafts.delete(id);
    await request("PUT", `${chatPath(id)}/draft`, { text });
  }
});

$("text").oninput = () => {
  if (!openChat()) return sessionStorage.setItem("draft", $("text").value);
  drafts.set(openChat(), $("text").value);
  return saveDrafts();
};

async function open() {
  const id = openChat();
  [history, pages, $("text").value] = [[], 1, id ? "" : sessionStorage.getItem("draft") ?? ""];
  follow(id, null);
  render();
  document.body.classList.remove("drawer-open");
  await Promise.all([refresh(), refreshSidebar(), saveDrafts()]);
  if (id && id === openChat()) {
    const { text } = await read(`${chatPath(id)}/draft`);
    if (id === openChat()) $("text").value ||= text;
  }
}

// A browser has only a few connections to a server, so a hidden window gives up this one.
let changes;
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource("api/changes");
  changes.onmessage = ({ data }) => {
    refreshSidebar();
    if ([null, openChat()].includes(JSON.parse(data).chat)) refresh();
  };
  changes.onerror = () => changes.readyState === EventSource.CLOSED && setTimeout(listen, 2000);
}

$("composer").onsubmit = (event) => (event.preventDefault(), send($("text").value));
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault(), $("composer").requestSubmit();
};
$("stop").onclick = () => request("POST", `${chatPath(openChat())}/stop`);
$("earlier").onclick = () => (pages++, refresh());
addEventListener("hashchange", open);
document.addEventListener("visibilitychange", listen);
listen();
open();
