"""The copies of the user's files that scripts can import and open. The current folder is the document's, or a prefab's."""

import importlib
import os
import site
import zipfile

DOCUMENT_FOLDER = "/scene"

links: dict[str, str] = {}
"""How the document would link to each copied file, by its path here."""


def path_of(link: str) -> str:
    return os.path.normpath(os.path.join(DOCUMENT_FOLDER, link.replace("\\", "/")))


def place(link: str) -> str:
    """Makes the folder for a file that the player is about to write."""
    path = path_of(link)
    links.setdefault(path, link)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return path


def enter() -> None:
    os.makedirs(DOCUMENT_FOLDER, exist_ok=True)
    os.chdir(DOCUMENT_FOLDER)
    importlib.invalidate_caches()


class Current:
    folder = DOCUMENT_FOLDER


def change_to(folder: str, _dt: float = 0) -> None:
    """Only where it differs from the last, so a script's own `chdir` holds in a scene without prefabs."""
    if folder != Current.folder:
        Current.folder = folder
        os.makedirs(folder, exist_ok=True)
        os.chdir(folder)


def install(link: str) -> str:
    """Unpacks a wheel. Gives what is wrong with it, if anything."""
    platform = link.removesuffix(".whl").rpartition("-")[2]
    if platform != "any" and not platform.endswith("wasm32"):
        return f"it is built for {platform}. Play takes wheels whose names end in any.whl or wasm32.whl"
    try:
        with zipfile.ZipFile(path_of(link)) as wheel:
            wheel.extractall(site.getsitepackages()[0])
    except Exception as error:
        return f"it cannot be unpacked ({error}). Download it again"
    os.remove(path_of(link))
    return ""
