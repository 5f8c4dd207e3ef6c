// A draft for each language. The browser holds each edit until the server has it.

import { ask, askBytes, holeUrl, page, raw, withLanguage } from "./api.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { keep, recall } from "./storage.js";

const PAUSE_MS = 800;
const timers = new Map();
let sending = Promise.resolve();

const keyOf = (language) => JSON.stringify(["draft", page.account, page.hole, language.name]);
const urlOf = (language) => withLanguage(`${holeUrl}/draft`, language);

export async function loadDraft(language) {
  const unsent = recall(keyOf(language));
  if (unsent !== null) return fromBase64(unsent);
  return page.account ? askBytes(urlOf(language)) : new Uint8Array();
}

/** `report` hears why the server does not have the draft, or "" once it does. */
export function saveDraft(language, bytes, report) {
  const key = keyOf(language);
  const text = toBase64(bytes);
  keep(key, text);
  if (!page.account) return;

  async function send() {
    try {
      await ask(urlOf(language), raw("PUT", bytes));
      if (recall(key) === text) keep(key, null);
      report("");
    } catch (error) {
      report(`Kept in this browser only. ${error.message}`);
    }
  }

  clearTimeout(timers.get(key));
  // One at a time, so that an older draft cannot arrive last.
  timers.set(key, setTimeout(() => (sending = sending.then(send)), PAUSE_MS));
}
