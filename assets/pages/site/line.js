// The line to the worker that runs the game.

const worker = new Worker(`${RELEASE}/worker.js`, { type: "module", name: "first" });
const site = { isReady: false, unsaved: false, hasAskedToKeep: false };

/** What is being typed goes first, so that the game can ask before it is lost. @param {object} arrival */
function handOver(arrival) {
  finishTyping();
  sendWhatWaits();
  worker.postMessage(arrival);
}

/** @param {Iterable<File>} files */
function openFiles(files) {
  if (site.isReady) handOver({ files: [...files] });
}

function pickFiles() {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("#picker"));
  input.value = "";
  input.onchange = () => input.files?.length && openFiles(input.files);
  input.click();
  return true;
}

/** The address then drops its link, so that a reload does not open it again. */
function followTheLink() {
  if (!site.isReady || location.hash.length < 2) return;
  handOver({ link: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Page} page */
function connect(page) {
  /** @param {string} why */
  function fail(why) {
    console.error(why);
    const advice = site.isReady
      ? "Sideslip has stopped. Try again, and Continue will bring you back to your last order."
      : "Sideslip could not start. It needs the network on a first visit, and a browser that is up to date.";
    page.lost(advice, true);
  }

  bannerButton.onclick = () => location.reload();
  worker.onerror = (event) => fail(event.message);
  worker.onmessage = ({ data }) => {
    if (data.frame) {
      site.unsaved = data.unsaved;
      receive(page, data.frame);
      if (data.stored && !site.hasAskedToKeep) {
        site.hasAskedToKeep = true;
        navigator.storage?.persist?.().catch(() => {});
      }
    } else if (data.ready) {
      site.isReady = true;
      channel.post = (text) => worker.postMessage(text);
      followTheLink();
      page.open();
      navigator.serviceWorker?.register("offline.js").catch(() => {});
    } else if (data.failed) {
      fail(data.failed);
    } else {
      document.querySelector("progress")?.setAttribute("value", `${0.9 * data.progress}`);
    }
  };
}

addEventListener("hashchange", followTheLink);
addEventListener("beforeunload", (event) => {
  if (site.unsaved || unsent) event.preventDefault();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});
