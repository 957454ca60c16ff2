// The list of chats, search, and the account.

import { $, api, element, iconButton } from "./page.js";

let latest; // Only the newest request may draw, whichever answer comes last.

export async function drawSidebar() {
  const q = $("search").value.trim();
  const drawing = (latest = q
    ? Promise.all([section("Results", "search", { q }, hitRow)])
    : Promise.all([
        section("Pinned", "chats", { tag: "pinned" }, chatRow),
        section("Recent", "chats", {}, (chat) => !chat.tags.includes("pinned") && chatRow(chat)),
      ]));
  const sections = (await drawing).filter(Boolean);
  if (drawing !== latest) return;
  const nothing = element("p", {}, q ? "Nothing found." : "No chats yet.");
  $("chats").replaceChildren(...(sections.length ? sections : [nothing]));
}

async function section(title, path, query, row) {
  async function page(from) {
    const { items, cursor } = await api("GET", `${path}?${new URLSearchParams({ ...query, ...from })}`);
    const more = element("button", { className: "more" }, "Show more");
    more.onclick = async () => more.replaceWith(...(await page({ cursor })));
    return [...items.map(row), cursor && more].filter(Boolean);
  }
  const rows = await page({});
  return rows.length && element("section", { ariaLabel: title }, element("h2", {}, title), rows);
}

function chatRow(chat) {
  const pinned = chat.tags.includes("pinned");
  const isOpen = location.hash.slice(1).split("/")[0] === chat.id;
  async function pin() {
    await api("PATCH", `chats/${chat.id}`, { pinned: !pinned });
    await drawSidebar();
  }
  async function remove() {
    if (!confirm("Erase this chat and all its versions for good?")) return;
    await api("DELETE", `chats/${chat.id}`);
    if (isOpen) location.hash = "";
    await drawSidebar();
  }
  return element("div", { className: "row" },
    element("a", { href: `#${chat.id}`, ariaCurrent: isOpen ? "page" : null }, chat.title),
    iconButton("pin", "Pin", pin, { ariaPressed: pinned }),
    iconButton("bin", "Delete chat", remove));
}

function hitRow(hit) {
  return element("a", { className: "hit", href: `#${hit.session_id}/entry-${hit.entry_id}` }, hit.snippet);
}

let typing;
$("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(drawSidebar, 150);
};

$("delete-account").onclick = async () => {
  if (!confirm("Erase all your chats for good?")) return;
  await api("DELETE", "account");
  location.replace(location.pathname);
};

// On a phone the sidebar is a drawer.
const slide = (open) => document.body.classList.toggle("drawer-open", open);
$("menu").onclick = () => slide(true);
$("shade").onclick = () => slide(false);
$("sidebar").addEventListener("click", (event) => event.target.closest("a") && slide(false));
addEventListener("keydown", (event) => event.key === "Escape" && slide(false));
