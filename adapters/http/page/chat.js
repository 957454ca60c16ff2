// The open conversation. The address is #chat, or #chat/anchor to show an entry or a turn.

import { $, api, element, iconButton } from "./page.js";
import { drawSidebar } from "./sidebar.js";

let view; // The open chat: its `id`, its `oldest` turn on the page, its `active` turn and `stream`.

const pathOf = (turn) => `chats/${view.id}/turns/${turn.id}`;

async function open() {
  const [id, anchor] = location.hash.slice(1).split("/");
  view?.stream?.close();
  const opened = (view = { id });
  $("turns").replaceChildren();
  $("welcome").hidden = Boolean(id);
  $("earlier").hidden = true;
  drawComposer();
  drawSidebar();
  if (!id) return;
  do await showEarlier();
  while (view === opened && anchor && !$(anchor) && !$("earlier").hidden);
  $(anchor)?.classList.add("found");
  $(anchor)?.scrollIntoView({ block: "center" });
}

function showEarlier() {
  const asking = view;
  async function load() {
    const before = view.oldest ? `?before=${view.oldest.id}` : "";
    const turns = await api("GET", `chats/${view.id}/turns${before}`).catch(leaveIfGone);
    if (view !== asking) return;
    const fromBottom = $("scroller").scrollHeight - $("scroller").scrollTop;
    $("turns").prepend(...turns.map(drawTurn));
    $("earlier").hidden = !turns[0]?.start;
    $("scroller").scrollTop = $("scroller").scrollHeight - fromBottom;
    view.oldest = turns[0];
  }
  return (view.loading ??= load().finally(() => (asking.loading = null)));
}

async function refresh({ id }) {
  const asking = view;
  const turn = await api("GET", pathOf({ id })).catch(leaveIfGone);
  if (view !== asking) return;
  stayAtBottom(() => {
    const old = $(`turn-${id}`);
    const drawn = drawTurn(turn);
    const focused = old?.contains(document.activeElement) && document.activeElement.title;
    old ? old.replaceWith(drawn) : $("turns").append(drawn);
    if (focused) drawn.querySelector(`[title="${focused}"]`)?.focus({ preventScroll: true });
  });
  drawSidebar();
}

function leaveIfGone(error) {
  if (error.status === 404) location.hash = "";
  throw error;
}

function stayAtBottom(change) {
  const box = $("scroller");
  const wasThere = box.scrollHeight - box.scrollTop - box.clientHeight < 60;
  change();
  if (wasThere) box.scrollTop = box.scrollHeight;
}

// Drawing a turn

function drawTurn(turn) {
  const article = element("article", { id: `turn-${turn.id}`, className: turn.status });
  if (view.active?.id === turn.id) {
    view.stream?.close();
    view.active = null;
  }
  if (turn.status === "running") {
    view.active = turn;
    article.append(drawEntry(turn, turn.entries[0]));
    follow(turn, article);
  } else if (turn.status === "waiting") {
    view.active = turn;
    article.append(...turn.entries.map((entry) => drawEntry(turn, entry)), drawApproval(turn));
  } else {
    const why = turn.reason && element("p", { className: "reason" },
      turn.entries.at(-1).partial && element("b", {}, "Partial reply. "), turn.reason);
    article.append(...turn.entries.map((entry) => drawEntry(turn, entry)), why || "", drawActions(turn));
  }
  drawComposer();
  return article;
}

function drawMessage({ role, content, tool_calls = [] }) {
  const calls = tool_calls.map(({ function: { name, arguments: given } }) =>
    element("dl", { className: "call" }, element("b", {}, name),
      Object.entries(JSON.parse(given)).flatMap(([key, value]) =>
        [element("dt", {}, key), element("dd", {}, String(value))])));
  return element("div", { className: `message ${role}` }, element("p", { dir: "auto" }, content), calls);
}

function drawEntry(turn, entry) {
  const { role } = entry.message;
  const drawn = drawMessage(entry.redacted ? { role, content: "Message removed" } : entry.message);
  drawn.id = `entry-${entry.id}`;
  drawn.tabIndex = -1; // A tap shows its tools.
  drawn.classList.toggle("removed", entry.redacted);
  async function remove() {
    if (!confirm("Erase this message for good, in every version that has it?")) return;
    await api("DELETE", `chats/${view.id}/entries/${entry.id}`);
    await refresh(turn);
  }
  if (!entry.redacted && !["running", "waiting"].includes(turn.status)) {
    drawn.append(element("div", { className: "tools" },
      role === "user" && iconButton("edit", "Edit", () => edit(turn, entry, drawn)),
      iconButton("bin", "Remove message", remove)));
  }
  return drawn;
}

function drawApproval(turn) {
  const answer = (approved) => async () => {
    await api("POST", `${pathOf(turn)}/approval`, { pause: turn.pauses, approved });
    await refresh(turn);
  };
  return element("div", { className: "choices" },
    element("button", { className: "primary", onclick: answer(true) }, "Approve"),
    element("button", { onclick: answer(false) }, "Decline"));
}

function drawActions(turn) {
  const reply = turn.entries.findLast((entry) => entry.role === "assistant");
  function thumb(icon, label, value) {
    const pressed = reply.notes.thumb === value;
    async function rate() {
      await api("PATCH", `chats/${view.id}/entries/${reply.id}`, { thumb: pressed ? null : value });
      await refresh(turn);
    }
    return iconButton(icon, label, rate, { ariaPressed: pressed });
  }
  function arrow(icon, label, version) {
    async function select() {
      await api("POST", `chats/${version.session_id}/select`);
      location.hash = `${version.session_id}/turn-${version.turn_id}`;
    }
    return iconButton(icon, label, select, { disabled: !version });
  }
  const at = turn.versions.findIndex((version) => version.session_id === view.id);
  const version = crypto.randomUUID();
  return element("div", { className: "actions" },
    turn.versions.length > 1 && [
      arrow("previous", "Previous version", turn.versions[at - 1]),
      element("span", { className: "version" }, `${at + 1}/${turn.versions.length}`),
      arrow("next", "Next version", turn.versions[at + 1]),
    ],
    iconButton("again", "Regenerate", () => retry(turn, version)),
    reply && [thumb("up", "Good reply", 1), thumb("down", "Bad reply", -1)]);
}

// A stream starts at the turn's beginning. If it breaks, the browser resumes it by its cursor.
function follow(turn, article) {
  const stream = (view.stream = new EventSource(`api/${pathOf(turn)}/stream`));
  const typing = drawMessage({ role: "assistant typing" });
  article.append(typing);
  const on = (kind, draw) =>
    stream.addEventListener(kind, (event) => stayAtBottom(() => draw(JSON.parse(event.data))));
  on("delta", (text) => typing.firstChild.append(text));
  on("message", (message) => {
    if (message.role === "assistant") typing.firstChild.replaceChildren(); // It holds that text.
    typing.before(drawMessage(message));
  });
  async function finish() {
    stream.close();
    if (view.stream !== stream) return;
    await refresh(turn).catch((error) => {
      setTimeout(finish, 1000);
      throw error;
    });
  }
  on("end", finish);
  stream.onerror = () => stream.readyState === EventSource.CLOSED && setTimeout(finish, 1000);
}

// Writing

async function retry(turn, version, text) {
  await api("POST", `${pathOf(turn)}/retry`, { version, text });
  location.hash = version;
}

function edit(turn, entry, drawn) {
  const version = crypto.randomUUID();
  const box = element("textarea", { value: entry.message.content, ariaLabel: "Edited message", required: true });
  const form = element("form", { className: "editor" }, box,
    element("div", { className: "choices" },
      element("button", { type: "button", onclick: () => form.replaceWith(drawn) }, "Cancel"),
      element("button", { className: "primary" }, "Resend")));
  form.onsubmit = (event) => {
    event.preventDefault();
    retry(turn, version, box.value);
  };
  box.onkeydown = submitOnEnter;
  drawn.replaceWith(form);
  box.focus();
}

async function send() {
  const text = $("text").value.trim();
  if (!text || view.active) return;
  // A message keeps its id until the server has it, so sending it twice is harmless.
  if (view.unsent?.text !== text) view.unsent = { text, id: crypto.randomUUID() };
  const asking = view;
  const sending = view.unsent;
  const chat = view.id || (view.newId ??= crypto.randomUUID());
  if (!view.id) await api("PUT", `chats/${chat}`);
  await api("PUT", `chats/${chat}/turns/${sending.id}`, { text });
  if (asking.unsent !== sending) return;
  asking.unsent = null;
  if ($("text").value.trim() === text) $("text").value = "";
  if (view !== asking) return;
  if (!view.id) return (location.hash = chat);
  $("scroller").scrollTop = $("scroller").scrollHeight;
  await refresh(sending);
}

function drawComposer() {
  $("stop").hidden = !view.active;
  $("send").disabled = Boolean(view.active);
}

function submitOnEnter(event) {
  const hasKeyboard = matchMedia("(hover: hover)").matches;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !hasKeyboard) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

$("text").onkeydown = submitOnEnter;
$("composer").onsubmit = (event) => {
  event.preventDefault();
  send();
};
$("stop").onclick = async () => {
  const turn = view.active;
  await api("POST", `${pathOf(turn)}/stop`);
  if (turn.status === "waiting") await refresh(turn); // A running turn's stream says when it ends.
};
for (const suggestion of $("welcome").querySelectorAll("button")) {
  suggestion.onclick = () => {
    $("text").value = suggestion.value;
    send();
  };
}
$("earlier").onclick = showEarlier;
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && showEarlier()).observe($("earlier"));
addEventListener("hashchange", open);
open();
