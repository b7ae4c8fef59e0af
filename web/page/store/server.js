// The folder of studies that `wuzi web` keeps. Its side is `src/web/server/studies.rs`.

/**
 * @param {string} method
 * @param {string} path
 * @param {BodyInit | null} body
 */
async function send(method, path, body = null) {
  const response = await fetch(`studies${path}`, { method, body });
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 404 && method !== "PUT") return undefined;
  throw new Error((await response.text()) || response.statusText);
}

/** @type {import("./store.js").Store} */
export const serverStore = {
  list: async () => JSON.parse(new TextDecoder().decode(await send("GET", "")) || "{}"),
  read: (id) => send("GET", `/${id}`),
  create: async (id, file) => void (await send("PUT", `/${id}`, new Blob([file]))),
  append: (id, known, lines) => send("POST", `/${id}/${known}`, lines),
  describe: async (id, fields) => void (await send("PATCH", `/${id}`, JSON.stringify(fields))),
  remove: async (id) => void (await send("DELETE", `/${id}`)),
};
