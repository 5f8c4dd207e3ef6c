// What the browser remembers. Storage may be full or switched off, which costs only the memory.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`golfkit ${key}`));
  } catch {
    return null;
  }
}

/** Null forgets. */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`golfkit ${key}`);
    else localStorage.setItem(`golfkit ${key}`, JSON.stringify(value));
  } catch {}
}

/** A control whose setting outlasts the page. `apply` hears of it now, and at each change. */
export function remembered(control, apply, key = control.id) {
  const property = control.type === "checkbox" ? "checked" : "value";
  const value = recall(key);
  const isOffered = !control.options || [...control.options].some((option) => option.value === value);
  if (value !== null && isOffered) control[property] = value;
  control.addEventListener("change", () => {
    keep(key, control[property]);
    apply(control[property]);
  });
  apply(control[property]);
}
