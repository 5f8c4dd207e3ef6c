// The server's API, for one hole. A refusal is thrown as an Error that holds its reason.

export const page = JSON.parse(document.getElementById("data").textContent);
export const holeUrl = `/api/holes/${encodeURIComponent(page.hole)}`;

export async function ask(url, options = {}) {
  let response;
  try {
    response = await fetch(url, { ...options, headers: { "X-CSRFToken": page.csrf, ...options.headers } });
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { isPassing: true });
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const isPassing = !error && response.status > 500; // A proxy's answer while the server restarts.
  throw Object.assign(new Error(error ?? `The server answered ${response.status}.`), { isPassing });
}

export const askJson = async (url, options) => (await ask(url, options)).json();

export const askBytes = async (url) => new Uint8Array(await (await ask(url)).arrayBuffer());

export const withLanguage = (url, language) => `${url}?${new URLSearchParams({ language: language.name })}`;

export const raw = (method, body) => ({ method, body, headers: { "Content-Type": "application/octet-stream" } });
