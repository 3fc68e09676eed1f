"use strict";
const $ = (id) => document.getElementById(id);
const MOST_SECONDS = 30 * 60;
const entries = []; // each holds a file, its question, its row and, in time, its report
let current, recorder, queue = Promise.resolve();

function complain(message) {
  $("problem").textContent = message;
  $("problem").hidden = !message;
}

// Unlike fetch, this tells how far an upload has got.
function post(path, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "blob";
    if ($("token").value) request.setRequestHeader("Authorization", `Bearer ${$("token").value.trim()}`);
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error("The server did not take the upload. Is it still running?"));
    request.send(body);
  });
}

function tell(entry, state, share) {
  const [, progress, label] = entry.row.children;
  progress.hidden = share === undefined;
  share < 1 ? (progress.value = share) : progress.removeAttribute("value");
  label.textContent = state;
}

function summary({ score, level, reason }) {
  return score === null ? (reason ?? "no score").replaceAll("_", " ") : (level ?? score.toFixed(0));
}

async function send(entry, transcript) {
  const form = new FormData();
  form.append("audio", entry.file);
  form.append("prompt", entry.prompt);
  form.append("transcript", transcript);
  tell(entry, "Sending", 0);
  const answer = await post("v1/report", form, (share) => tell(entry, share < 1 ? "Sending" : "Listening", share));
  if (answer.status === 503) {
    tell(entry, "Waiting for the server", 1);
    await new Promise((wake) => setTimeout(wake, 1000 * answer.getResponseHeader("Retry-After")));
    return send(entry, transcript);
  }
  if (answer.status === 401) {
    $("lock").hidden = false;
    throw new Error("This server needs its token. Type it above, and choose the recording to try again.");
  }
  const body = JSON.parse(await answer.response.text());
  // A correction that is refused leaves the earlier report as it was.
  if (!body.result || (answer.status !== 200 && entry.report)) throw new Error(body.detail);
  entry.report = body;
  entry.draft = body.result.transcript ?? "";
}

function score(entry, transcript = "") {
  entry.isBusy = true;
  tell(entry, "Waiting", 0);
  complain("");
  queue = queue.then(async () => {
    await send(entry, transcript).catch((error) => complain(`${entry.file.name}: ${error.message}`));
    entry.isBusy = false;
    tell(entry, entry.report ? summary(entry.report.result) : "Not sent: try again");
    $("download").hidden = !entries.some((one) => one.report);
    if (entry.report && (entry === current || !current)) show(entry);
    if (!$("problem").hidden) $("problem").scrollIntoView({ block: "nearest" });
  });
}

function show(entry) {
  current = entry;
  for (const one of entries) one.row.ariaCurrent = one === entry;
  $("shown").innerHTML = entry.report.html; // the server has escaped every user's text
  $("correction").hidden = entry.report.result.status === "error";
  $("transcript").value = entry.draft;
  $("again").disabled = entry.isBusy;
}

function add(files) {
  if (!entries.some((one) => one.isBusy)) current = undefined; // the first new one will be shown
  for (const file of files) {
    const row = document.createElement("button");
    row.append(...["bdi", "progress", "span"].map((tag) => document.createElement(tag)));
    row.firstChild.textContent = file.name;
    $("list").appendChild(document.createElement("li")).append(row);
    const entry = { file, row, prompt: $("prompt").value };
    row.onclick = () => (entry.report ? show(entry) : entry.isBusy || score(entry));
    entries.push(entry);
    score(entry);
  }
  $("correction").hidden ||= !current;
}

async function record() {
  if (!navigator.mediaDevices) throw new Error("A browser records only on localhost or over HTTPS.");
  // These would smooth away pauses and quiet sounds.
  const raw = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: raw });
  const chunks = [], began = new Date();
  const tick = () => {
    const seconds = Math.floor((new Date() - began) / 1000);
    $("record").textContent = `■ Stop ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (seconds >= MOST_SECONDS - 1) recorder.stop();
  };
  const ticking = setInterval(tick, 250);
  recorder = new MediaRecorder(stream);
  recorder.ondataavailable = (event) => chunks.push(event.data);
  recorder.onstop = () => {
    clearInterval(ticking);
    stream.getTracks().forEach((track) => track.stop());
    recorder = undefined;
    $("record").textContent = "● Record";
    $("record").classList.remove("recording");
    add([new File(chunks, `Recording at ${began.toLocaleTimeString()}`)]);
  };
  recorder.start();
  $("record").classList.add("recording");
  tick();
}

async function download() {
  const results = entries.filter((one) => one.report).map((one) => ({ ...one.report.result, words: [] }));
  const answer = await post("v1/sheet", new Blob([JSON.stringify(results)], { type: "application/json" }));
  if (answer.status !== 200) throw new Error(JSON.parse(await answer.response.text()).detail);
  const href = URL.createObjectURL(answer.response);
  Object.assign(document.createElement("a"), { href, download: "scores.xlsx" }).click();
}

$("record").onclick = async () => {
  if (recorder) return recorder.stop();
  $("record").disabled = true;
  await record().catch((error) => complain(`The microphone cannot be used. ${error.message}`));
  $("record").disabled = false;
};
$("choose").onclick = () => $("files").click();
$("files").onchange = () => {
  add([...$("files").files]);
  $("files").value = "";
};
$("transcript").oninput = () => (current.draft = $("transcript").value);
$("again").onclick = () => {
  $("again").disabled = true;
  score(current, current.draft);
};
$("download").onclick = () => download().catch((error) => complain(error.message));
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").classList.toggle("over", kind === "dragover");
    if (kind === "drop") add([...event.dataTransfer.files]);
  });
}
// Nothing is kept anywhere else, so leaving would lose it.
addEventListener("beforeunload", (event) => (recorder || entries.length) && event.preventDefault());
