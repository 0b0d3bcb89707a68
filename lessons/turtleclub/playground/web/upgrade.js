// Bring what the browser has stored up to today's format.
export const FORMAT = 3;
export const TABLE = "records";
export const FIRST = "first"; // The id of the pupil who has not given a name yet.

const FROM_1 = {
  code: (rest, code) => [`code/${rest}`, { ...code, changed: 0 }],
  done: (rest) => [`tick/${rest}`, { release: "1.0" }],
  file: (rest, data) => [`file/${rest}`, { data, changed: 0 }],
};

/** All of this is one transaction. If the tab closes half-way, the old format is still whole. */
export function upgrade(transaction, oldFormat) {
  if (oldFormat === 2) return; // Format 3 only adds to it.
  const table = transaction.db.createObjectStore(TABLE);
  if (oldFormat !== 1) return;
  transaction.objectStore("work").openCursor().onsuccess = ({ target: { result: cursor } }) => {
    if (!cursor) return transaction.db.deleteObjectStore("work");
    const [kind] = cursor.key.split("/");
    const [key, value] = FROM_1[kind](cursor.key.slice(kind.length + 1), cursor.value);
    table.put(value, `work/${FIRST}/${key}`);
    table.put({ name: "" }, `pupil/${FIRST}`);
    table.put(0, `work/${FIRST}/unsaved`);
    cursor.continue();
  };
}
