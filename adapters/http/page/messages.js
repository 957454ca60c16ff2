// One message as elements. `act` has what its buttons do.

import { element, iconButton } from "./page.js";

export const textOf = (message) => message.parts.map((part) => (part.type === "text" ? part.text : "")).join("");
const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export function renderMessage(message, act) {
  const { status, error, removed } = message.metadata ?? {};
  const made = element("article", { className: `message ${message.role}` });
  made.classList.toggle("removed", Boolean(removed));
  made.classList.toggle("waiting", status === "waiting");
  made.classList.toggle("typing", status === "running");
  made.append(...(removed ? [element("p", {}, "This message was removed.")] : message.parts.map(renderPart)));
  const note = error ?? { cancelled: "Stopped.", queued: "Waiting for the reply before it." }[status];
  if (note) made.append(element("p", { className: "reason" }, note));
  if (message.role === "user" && !status) made.append(userTools(message, act, made));
  else if (status === "waiting") made.append(choices(message, act));
  else if (message.metadata?.version) made.append(replyTools(message, act));
  return made;
}

function renderPart(part) {
  if (part.type === "text") return element("p", { dir: "auto" }, part.text);
  if (part.type === "reasoning") return element("details", {}, element("summary", {}, "Reasoning"), element("p", {}, part.text));
  if (part.type === "file") return element("p", {}, `[${part.filename ?? part.mediaType}]`);
  if (!part.toolCallId) return "";
  const given = typeof part.input === "object" ? Object.entries(part.input ?? {}) : [["input", part.input]];
  const outcome = { "output-available": part.output, "output-error": part.errorText, "output-denied": "Declined" }[part.state];
  const rows = outcome === undefined ? given : [...given, ["↳", outcome]];
  const cells = rows.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, shown(value))]);
  return element("dl", { className: "call" }, element("b", {}, part.type.slice("tool-".length)), cells);
}

function userTools(message, act, made) {
  const edit = () => {
    const box = element("textarea", { value: message.metadata?.removed ? "" : textOf(message), ariaLabel: "Edited message" });
    const cancel = element("button", { type: "button", onclick: () => (form.remove(), made.classList.remove("editing")) }, "Cancel");
    const onsubmit = (event) => (event.preventDefault(), act.edit(message, box.value).then(cancel.onclick));
    const buttons = element("div", { className: "choices" }, cancel, element("button", { className: "primary" }, "Save"));
    const form = element("form", { className: "editor", onsubmit }, box, buttons);
    made.classList.add("editing");
    made.append(form);
    box.focus();
  };
  return element("div", { className: "tools" }, iconButton("edit", "Edit", edit), removeButton(message, act));
}

function choices(message, act) {
  if (!message.parts.some((part) => part.state === "approval-requested")) return "";
  const choice = (label, approved, className) => element("button", { className, onclick: () => act.answer(message, approved) }, label);
  return element("div", { className: "choices" }, choice("Approve", true, "primary"), choice("Decline", false, ""));
}

function replyTools(message, act) {
  const { versions, version, feedback } = message.metadata;
  const at = versions.indexOf(version);
  const step = (icon, label, to) => iconButton(icon, label, () => act.select(versions[to]), { disabled: !versions[to] });
  const thumb = (icon, label) =>
    iconButton(icon, label, () => act.rate(message, feedback === icon ? null : icon), { ariaPressed: String(feedback === icon) });
  return element(
    "div",
    { className: "actions" },
    versions.length > 1 && [step("previous", "Previous version", at - 1), `${at + 1}/${versions.length}`, step("next", "Next version", at + 1)],
    iconButton("again", "Regenerate", () => act.regenerate(message)),
    message.parts.length && [thumb("up", "Good reply"), thumb("down", "Bad reply"), removeButton(message, act)],
  );
}

const removeButton = (message, act) =>
  !message.metadata?.removed && iconButton("bin", "Remove", () => confirm("Remove this message for good?") && act.remove(message));
