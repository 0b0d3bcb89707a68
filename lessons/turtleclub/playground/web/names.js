// The rules for names: of pupils, of files, and of records.
export const MAX_NAME = 60;
const MAX_PATH = 200;
const NOT_IN_A_PATH = /[\p{Cc}\p{Cs}\\:*?"<>|]/gu;

// crypto.randomUUID is missing on a school's plain http server.
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const cleanName = (text) => text.normalize("NFC").replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();
export const fold = (text) => text.normalize("NFC").toUpperCase().toLowerCase();
export const sameName = (a, b) => fold(cleanName(a)) === fold(cleanName(b));

/** Return a path like this one that every computer can unzip. */
export function safePath(path) {
  const short = [...path.replace(NOT_IN_A_PATH, "_")].slice(-MAX_PATH).join("");
  return short.split("/").map((part) => part.replace(/[. ]$|^$/, "_")).join("/");
}

/** Return `name`, or else the first of name_2, name_3, … that is free. */
export function freeName(name, isTaken) {
  let free = name;
  for (let count = 2; isTaken(free); count++) {
    free = safePath(name.replace(/(\.[^./]*)?$/, (ending) => `_${count}${ending}`));
  }
  return free;
}
