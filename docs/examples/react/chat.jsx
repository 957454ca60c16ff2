// A chat on the stock `useChat`, against a `ChatAPI` at /api.
// Build it with: npx esbuild chat.jsx --bundle --jsx=automatic --outfile=chat.js

import { useChat } from "@ai-sdk/react";
import { generateId, lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import { createRoot } from "react-dom/client";

function Chat({ id, history }) {
  const chat = useChat({
    id,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const answer = (part, approved) => chat.addToolApprovalResponse({ id: part.approval.id, approved });
  // `chat.stop()` only closes the connection, and the reply would go on.
  const stop = () => fetch(`/api/chat/${id}/stop`, { method: "POST" });

  return (
    <main>
      {chat.messages.map((message) => (
        <p key={message.id} className={message.role}>
          {message.parts.map((part, n) =>
            part.state === "approval-requested" ? (
              <span key={n}>
                <button onClick={() => answer(part, true)}>Approve</button>
                <button onClick={() => answer(part, false)}>Decline</button>
              </span>
            ) : (
              part.type === "text" && part.text
            ),
          )}
        </p>
      ))}
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form action={(form) => void chat.sendMessage({ text: form.get("text") })}>
        <input name="text" aria-label="Message" required />
        <button type="button" onClick={stop}>Stop</button>
        <button type="button" onClick={() => chat.regenerate()}>Regenerate</button>
      </form>
    </main>
  );
}

const id = (location.hash ||= `#${generateId()}`).slice(1);
fetch(`/api/chat/${id}/messages`)
  .then((response) => (response.ok ? response.json() : { messages: [] }))
  .then(({ messages }) => createRoot(document.getElementById("chat")).render(<Chat id={id} history={messages} />));
