// Fetch ahead of need. From file:// there is nothing to wait for, and a browser would refuse.

/** Have the service worker, files/offline.js, copy the site or mend its copy. Only https allows one. */
export async function keepOffline(root) {
  try {
    const { active } = await navigator.serviceWorker.register(new URL(`offline.js?${globalThis.turtleclubLanguage.code}`, root));
    active?.postMessage("mend");
  } catch {
    // The site then needs the network, as any other does.
  }
}

/** While the pupil reads, get the playground into the browser's cache. */
export async function fetchAhead(root) {
  if (!location.protocol.startsWith("http") || navigator.connection?.saveData) return;
  // One at a time, so that a whole class does not choke the school's network.
  for (const file of navigator.serviceWorker?.controller ? [] : globalThis.turtleclub.download) {
    await fetch(new URL(file, root), { cache: "force-cache", priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  }
  await keepOffline(root);
}
