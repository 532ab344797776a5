"""The built site on a plain static server, and someone who plays there. Only the page tells what has happened."""

import base64
import inspect
import io
import os
import pickle
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from filelock import FileLock

from game.cli import main
from tests.pages.browsers import program, until
from tests.pages.using import PageUser

PATH = "/games/sideslip/"
QUIET = 120  # milliseconds with no frame, after which the game is taken to be at rest
ENDINGS = ("Review", "Carry on")

_LABELS = """() => [...document.querySelectorAll(".layers > :last-child :is(button, input, textarea)")]
  .flatMap((each) => [each.dataset.id, each.textContent])"""
_LISTEN = """() => {
  window.watched = { sent: 0, heard: 0, stirredAt: 0, firstFrameAt: 0, onFrame() {} };
  const { receive, Worker } = window;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    watched.worker ??= this;
    if (typeof message === "string") watched.sent = JSON.parse(message).number || watched.sent;
    watched.stirredAt = performance.now();
    postMessage.call(this, message);
  };
  window.receive = (page, text) => {
    receive(page, text);
    watched.heard = JSON.parse(text).heard;
    watched.firstFrameAt ||= performance.now();
    watched.onFrame();
  };
}"""
_AT_REST = """(quiet) => document.querySelector("#status p").textContent
  || (watched.firstFrameAt > 0 && watched.heard >= watched.sent && performance.now() - watched.stirredAt > quiet)"""
_DROP = """(files) => {
  const dataTransfer = { files: Object.entries(files).map(([name, content]) => new File([bytesOf(content)], name)) };
  dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  watched.stirredAt = performance.now() + 300;
}"""
_CALL = """(release, request) => {
  window.answer = "";
  const second = new Worker(`${release}/worker.js`, { type: "module", name: "second" });
  second.onmessage = ({ data }) => {
    if (data.ready) second.postMessage(new Uint8Array(bytesOf(request)));
    const news = data.byteLength ? Array.from(data, (byte) => String.fromCharCode(byte)).join("") : "";
    if (!news.includes("Answer")) return;
    window.answer = btoa(news);
    second.terminate();
  };
}"""


class _Answer(NamedTuple):
    value: object
    error: object


class _Answers(pickle.Unpickler):
    """A second worker's own class of answer cannot be imported outside a browser."""

    def find_class(self, module, name):
        return _Answer if name == "Answer" else super().find_class(module, name)


def build_once(scratch):
    """The processes of one run of the tests share a build. SIDESLIP_SITE may name one that is built already."""
    if named := os.environ.get("SIDESLIP_SITE"):
        return Path(named)
    program("npm")
    folder = (scratch.parent if os.environ.get("PYTEST_XDIST_WORKER") else scratch) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "offline.js").exists():
            main(["site", str(folder)])
    return folder


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, published, *details):
        self.published = published
        super().__init__(*details, directory=published.folder)

    def do_GET(self):
        if self.published.is_online:
            self.published.asked.append(self.path)
            super().do_GET()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PATH) if path.startswith(PATH) else "nothing")

    def log_message(self, *_):
        pass


class Published:
    """While it is not `is_online`, it hangs up on every request."""

    def __init__(self, folder):
        self.folder = folder
        self.is_online = True
        self.asked = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, self))
        self._server.handle_error = lambda *_: None  # a tab may close in the middle of a download
        self.address = f"http://127.0.0.1:{self._server.server_port}{PATH}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class SitePlayer(PageUser):
    def __init__(self, tab, published, touch=True):
        super().__init__(tab, touch)
        self.published = published

    def open(self, link=""):
        self.tab.goto(self.published.address + link)
        self.tab.run(_LISTEN)
        self.catch_downloads()
        self.settle()

    @property
    def release(self):
        return self.tab.run(r"() => document.scripts[0].text.match(/release-\w+/)[0]")

    def settle(self):
        self.tab.settle()
        rest = until(lambda: self.tab.run(_AT_REST, QUIET), "the game's coming to rest")
        assert rest is True, rest
        assert not self.tab.errors

    def point_of(self, name):
        """The game may be thinking, so a control is waited for."""
        with suppress(AssertionError):
            until(lambda: name in self.buttons or name in self.tab.run(_LABELS))
        return super().point_of(name)

    def wait_for_one_of(self, *ids):
        with suppress(AssertionError):
            return until(lambda: next((id for id in ids if id in self.buttons), None))
        raise AssertionError(f"none of {ids} came, and there are only {self.buttons}")

    def take_the_hint(self):
        """Give the order that Hint drafts. Return False, and do nothing, if the battle is over."""
        if self.wait_for_one_of("Hint", *ENDINGS) != "Hint":
            return False
        self.press("Hint")
        self.wait_for_one_of("Hint")
        self.press("Commit")
        return True

    def saved_folder(self):
        """Return the files that Save my folder gives, from the main menu."""
        self.press("Your files", "Save my folder")
        content = self.downloaded()[1]
        self.press("Close")
        return content

    def wait_for(self, words):
        until(lambda: words in self.words, f"'{words}'")

    def wait_until_kept(self):
        """Wait until the site can work offline."""
        until(lambda: self.tab.run("() => Boolean(navigator.serviceWorker.controller)"), "the service worker's start")

    def close_and_come_back(self, link=""):
        self.tab.close_other(self.tab.go_on_in_a_new_tab())
        self.open(link)

    def call(self, module, name, *arguments):
        """Call a function of one of the tests' own modules in a second worker. Its result must be plain data."""
        program = f"{inspect.getsource(module)}\nanswer = {name}(*{arguments!r})"
        work = partial(eval, "exec(program, names) or names['answer']", {"program": program, "names": {}})
        request = pickle.dumps(SimpleNamespace(work=work, files={}))
        self.tab.run(_CALL, self.release, base64.b64encode(request).decode())
        while not (answer := self.tab.run("() => window.answer")):
            time.sleep(0.1)
        value, error = _Answers(io.BytesIO(base64.b64decode(answer))).load()
        assert error is None, error
        return value

    def drop(self, files):
        self.tab.run(_DROP, {name: base64.b64encode(content).decode() for name, content in files.items()})
        self.settle()
