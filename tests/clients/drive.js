// Drives the stock clients through every action. Each request goes to the next of the workers.
// Usage: node drive.js CLIENT URL...

import assert from "node:assert/strict";
import { HttpAgent } from "@ag-ui/client";
import * as ai from "ai";

const [client, ...workers] = process.argv.slice(2);
const direct = globalThis.fetch;
let requests = 0;
globalThis.fetch = (url, options = {}) =>
  direct(workers[requests++ % workers.length] + url.replace("http://chat", ""), {
    ...options,
    headers: { ...Object.fromEntries(new Headers(options.headers)), "x-user": "ana" },
  });

const history = async (id, query = "") => (await (await fetch(`/api/chat/${id}/messages${query}`)).json()).messages;
const stop = (id) => fetch(`/api/chat/${id}/stop`, { method: "POST" });
const until = async (condition) => {
  while (!condition()) await new Promise((wake) => setTimeout(wake, 10));
};

class Chat extends ai.AbstractChat {
  constructor(id, messages = []) {
    const state = {
      status: "ready",
      messages,
      pushMessage: (message) => state.messages.push(message),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => (state.messages[index] = structuredClone(message)),
      snapshot: structuredClone,
    };
    const sendAutomaticallyWhen = (chat) =>
      ai.lastAssistantMessageIsCompleteWithApprovalResponses(chat) || ai.lastAssistantMessageIsCompleteWithToolCalls(chat);
    super({ id, state, sendAutomaticallyWhen });
  }
}

async function useChat() {
  const text = (message) => message.parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  const gist = (message) => [message.id, text(message), message.parts.filter(ai.isToolUIPart).map((part) => part.state)];
  const settled = async (chat, last) => {
    await until(() => chat.error || (chat.status === "ready" && text(chat.lastMessage) === last));
    assert.equal(chat.error, undefined);
    const stored = await ai.validateUIMessages({ messages: await history(chat.id) });
    assert.deepEqual(stored.map(gist), chat.messages.map(gist));
  };
  let chat = new Chat("c");
  await chat.resumeStream();
  await chat.sendMessage({ text: "hello" });
  await settled(chat, "re: hello");
  assert.deepEqual(chat.lastMessage.parts.map((part) => part.type), ["step-start", "reasoning", "data-progress", "text"]);
  const first = chat.lastMessage.id;
  await chat.regenerate();
  await settled(chat, "re: hello");
  assert.notEqual(chat.lastMessage.id, first);

  for (const approved of [true, false]) {
    await chat.sendMessage({ text: "book" });
    await settled(chat, "One moment.");
    chat = new Chat("c", await history("c"));
    await chat.addToolApprovalResponse({ id: chat.lastMessage.parts.find(ai.isToolUIPart).approval.id, approved });
    await settled(chat, `One moment.${approved ? "booked" : "The user denied this tool call, so it did not run."}`);
  }
  await chat.sendMessage({ text: "locate" });
  await chat.addToolOutput({ tool: "locate", toolCallId: chat.lastMessage.parts.find(ai.isToolUIPart).toolCallId, output: "Faro" });
  await settled(chat, "One moment.Faro");

  await chat.sendMessage({ text: "changed", messageId: chat.messages[0].id });
  await settled(chat, "re: changed");
  assert.equal(chat.messages.length, 2);

  chat.sendMessage({ text: "hang" });
  await until(() => text(chat.lastMessage) === "re: hang");
  await chat.stop();
  chat = new Chat("c", await history("c"));
  const resumed = chat.resumeStream();
  await until(() => text(chat.lastMessage) === "re: hang");
  await stop("c");
  await resumed;
  await settled(chat, "re: hang");

  await chat.sendMessage({ text: "fail" });
  assert.equal(chat.error.message, "The reply could not be finished.");
}

async function agUi() {
  const connect = (initialMessages) => new HttpAgent({ url: "http://chat/api/ag-ui", threadId: "a", initialMessages });
  const gist = (messages) => messages.filter(({ role }) => role !== "reasoning").map(({ id, content }) => [id, content]);
  let agent = connect([]);
  let interrupts;
  const run = async (options, last) => {
    await agent.runAgent(options, { onRunFinishedEvent: ({ event }) => void (interrupts = event.outcome?.interrupts) });
    assert.equal(agent.messages.at(-1).content, last);
    assert.deepEqual(gist(await history("a", "?protocol=ag-ui")), gist(agent.messages));
  };
  const say = (id, content) => agent.addMessage({ id, role: "user", content });

  say("m1", "hello");
  await run({ runId: "r1" }, "re: hello");
  const ids = new Set([agent.messages.at(-1).id]);
  for (const runId of ["r1", "r2", "r2"]) {
    agent = connect(agent.messages.slice(0, 1));
    await run({ runId }, "re: hello");
    ids.add(agent.messages.at(-1).id);
  }
  assert.equal(ids.size, 2);
  agent = connect([{ id: "m1", role: "user", content: "changed" }]);
  await run({}, "re: changed");

  for (const approved of [true, false]) {
    say(`book-${approved}`, "book");
    await run({}, "One moment.");
    const resume = [{ interruptId: interrupts[0].id, status: "resolved", payload: { approved } }];
    await run({ resume }, approved ? "booked" : "The user denied this tool call, so it did not run.");
  }
  say("m2", "locate");
  await run({}, "One moment.");
  const toolCallId = agent.messages.at(-1).toolCalls[0].id;
  agent.addMessage({ id: `result-${toolCallId}`, role: "tool", toolCallId, content: "Faro" });
  await run({}, "Faro");

  say("m3", "hang");
  const left = agent.runAgent({ runId: "r3" }).catch(() => {});
  await until(() => agent.messages.at(-1).content === "re: hang");
  agent.abortRun();
  await left;
  agent = connect(await history("a", "?protocol=ag-ui"));
  const resumed = run({ runId: "r3" }, "re: hang");
  await until(() => agent.messages.at(-1).content === "re: hang");
  await stop("a");
  await resumed;
}

await { useChat, agUi }[client]();
process.exit(0);
