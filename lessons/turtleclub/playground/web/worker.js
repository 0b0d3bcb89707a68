// The web worker. It feeds messages to session.py one at a time.
import { boot, give } from "./boot.js";

// Can Python pause in the middle of a program? Not every browser has this (JSPI).
const canWait = "Suspending" in WebAssembly;

const queue = [];
let handle; // Session.handle, once Python has started.
let busy = false;
let timer;
let wake = () => {};

const isJob = (message) => "job" in message;
const isInput = (message) => message.type === "event" || message.type === "answer";

function remove(test) {
  const found = queue.filter(test);
  queue.splice(0, queue.length, ...queue.filter((message) => !test(message)));
  return found;
}

// session.py and live.py describe these.
const host = {
  post: (text) => postMessage(text),
  take: () => JSON.stringify(remove(isInput)),
  interrupted: () => queue.some(isJob),
  pause,
};

function pause(seconds) {
  return new Promise((resolve) => {
    const alarm = setTimeout(resolve, queue.some(isJob) ? 0 : Math.min(seconds, 60) * 1000);
    wake = () => {
      clearTimeout(alarm);
      resolve();
    };
  });
}

async function start() {
  const pyodide = await boot();
  const { run_sync } = pyodide.pyimport("pyodide.ffi");
  handle = pyodide.pyimport("turtleclub.playground.session").start(host, canWait ? run_sync : undefined);
  postMessage(JSON.stringify({ type: "ready" }));
}

async function run() {
  if (busy || !handle) return;
  busy = true;
  while (queue.length) {
    const message = queue.shift();
    const text = JSON.stringify(message);
    const seconds = canWait ? await handle.callPromising(text) : handle(text);
    clearTimeout(timer);
    if (seconds !== undefined) {
      timer = setTimeout(receive, Math.min(seconds, 60) * 1000, { type: "timer" });
    }
  }
  busy = false;
}

function receive(message) {
  if (isJob(message)) remove((old) => !isJob(old));
  // Of many moves of the mouse, only the last one matters.
  if (message.moved && queue.at(-1)?.moved) queue.pop();
  queue.push(message);
  if (isJob(message) || message.type === "answer") wake();
  run().catch(crash);
}

function crash(error) {
  postMessage(JSON.stringify({ type: "crashed", reason: String(error?.message ?? error) }));
}

self.onunhandledrejection = (event) => crash(event.reason);
self.onmessage = ({ data }) => {
  if (data.type === "file") give(data.name, data.buffer);
  else receive(data);
};
start().then(run).catch(crash);
