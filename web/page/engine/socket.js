// The link to the native engine in `wuzi web`.

/** @type {import("./engine.js").Connect} */
export function connect(hear, die) {
  const socket = new WebSocket(`ws://${location.host}/engine`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.onmessage = (event) => hear(event.data);
  socket.onclose = () => die("the connection to wuzi web was lost");
  return {
    send: (request) => opened.then(() => socket.send(request)),
    stop: () => opened.then(() => socket.send("stop")),
    close: () => socket.close(),
  };
}
