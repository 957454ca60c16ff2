// The list of chats, search, and the account.

import { $, chatPath, element, iconButton, openChat, read, request, serially, showAll } from "./page.js";

let pages = 1;

export const refreshSidebar = serially(async () => {
  const query = $("search").value;
  const rows = query.trim() ? await hits(query) : await chats();
  showAll($("chats"), rows, render);
});

async function paged(path) {
  const items = [];
  let cursor = "";
  for (let page = 0; page < pages && cursor !== null; page++) {
    const found = await read(`${path}${cursor && `&cursor=${encodeURIComponent(cursor)}`}`);
    items.push(...found.items);
    cursor = found.cursor;
  }
  return [items, cursor === null ? [] : [{ more: true }]];
}

async function chats() {
  const [pinned, [recent, more]] = await Promise.all([read("chats?pinned=true&limit=200"), paged("chats?")]);
  const section = (heading, list) =>
    list.length ? [{ heading }, ...list.map(({ id, title, pinned }) => ({ id, title, pinned, open: id === openChat() }))] : [];
  return [...section("Pinned", pinned.items), ...section("Recent", recent.filter((chat) => !chat.pinned)), ...more];
}

async function hits(query) {
  const [found, more] = await paged(`search?q=${encodeURIComponent(query)}`);
  return found.length || more.length ? [...found, ...more] : [{ note: "Nothing found." }];
}

function render(row) {
  if (row.heading) return element("h2", {}, row.heading);
  if (row.note) return element("p", {}, row.note);
  if (row.more) return element("button", { className: "more", onclick: () => (pages++, refreshSidebar()) }, "Show more");
  return row.snippet ? renderHit(row) : renderChat(row);
}

function renderHit({ chat, version, snippet }) {
  const onclick = () => version && request("PUT", `${chatPath(chat.id)}/version`, { version });
  const about = element("small", {}, `${chat.title} · ${new Date(chat.updated_at).toLocaleDateString()}`);
  return element("a", { className: "hit", href: `#${encodeURIComponent(chat.id)}`, onclick }, snippet, about);
}

function renderChat({ id, title, pinned, open }) {
  const change = (method, body) => request(method, chatPath(id), body).then(refreshSidebar);
  const rename = () => {
    const title = prompt("Name this chat", link.textContent);
    return title !== null && change("PATCH", { title });
  };
  const link = element("a", { href: `#${encodeURIComponent(id)}`, ariaCurrent: open ? "page" : null }, title);
  return element(
    "div",
    { className: "row" },
    link,
    iconButton("pin", pinned ? "Unpin" : "Pin", () => change("PATCH", { pinned: !pinned })),
    iconButton("edit", "Rename", rename),
    iconButton("bin", "Delete", () => confirm("Delete this chat for good?") && change("DELETE")),
  );
}

$("search").oninput = () => ((pages = 1), refreshSidebar());
$("menu").onclick = () => document.body.classList.add("drawer-open");
$("shade").onclick = () => document.body.classList.remove("drawer-open");
$("skip").onclick = () => $("text").focus();

$("export").onclick = async () => {
  const href = URL.createObjectURL(await (await request("GET", "account/export")).blob());
  element("a", { href, download: "chats.zip" }).click();
};

$("delete-account").onclick = async () => {
  if (confirm("Delete all your chats for good?")) await request("DELETE", "account");
};
