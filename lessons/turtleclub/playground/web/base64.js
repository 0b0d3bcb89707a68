// Files are base64 in the download, in storage and on their way to Python.
export function decode(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function encode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export function fromBytes(bytes) {
  if (bytes.toBase64) return bytes.toBase64();
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  return btoa(letters);
}

export const fromText = (text) => fromBytes(new TextEncoder().encode(text));

/** Return a file's text as the editor holds it, or null if it is not UTF-8. */
export function toText(data) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(decode(data)).replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}
