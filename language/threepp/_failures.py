import traceback
from types import CodeType

from ._bridge import Link
from ._environment import Overdue
from ._files import links
from ._loader import LoadError

_FRAMES_SHOWN = 8


def describe(error: BaseException, method: object, file_name: str, timeout: float) -> tuple[str, int, str]:
    """Finishes the sentence 'The script on "Crate" …', and adds the traceback without our own frames.

    Also gives the failing line, or 0, and the link of its file, which is empty for inline source.
    """
    if isinstance(error, LoadError):
        return f"was not started, because {error}.", 0, ""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "/pyodide/threepp/" not in frame.filename]
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        error.filename = links.get(places[-1][0], error.filename)
    # A method with the wrong parameters fails before it has a frame.
    code: CodeType | None = getattr(getattr(method, "func", method), "__code__", None)
    if code:
        places.insert(0, (code.co_filename, code.co_firstlineno))
    own = [(links.get(name, ""), line or 0) for name, line in places if name == file_name or name in links]
    link, line = own[-1] if own else ("", 0)
    place = (f" at line {line}" if line else "") + (f" of {link}" if link else "")

    shown = frames[-_FRAMES_SHOWN:]
    details = [text.replace(f'"{frame.filename}"', f'"{links.get(frame.filename, frame.filename)}"', 1) for frame in shown for text in traceback.format_list([frame])]
    if isinstance(error, Overdue):
        headline = f"ran for more than {timeout:g} s without returning, and was stopped{place}. Look for an endless loop."
    else:
        if isinstance(error, ModuleNotFoundError):
            # Pyodide's own advice is to download it.
            error.__notes__ = []
        explanation = traceback.format_exception_only(error)
        details += [text for text in explanation if text.startswith(" ")]
        cause = "".join(text for text in explanation if not text.startswith(" ")).strip()
        headline = f"stopped{place}: {cause}{_remedy(error)}"
    return f"{headline}\n{''.join(dict.fromkeys(details))}".rstrip(), line, link


def _remedy(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return ". sys.exit() ends only this script. Use return to leave a method."
    if isinstance(error, RecursionError):
        return ". Look for a function that calls itself without end."
    if isinstance(error, FileNotFoundError):
        return ". Scripts see only the files that they name or list, and data files beside them. Paths start at the scene's folder."
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return ""
    folder = "the wheel folder (the setting scenewright.play.wheelFolder, or --wheels)"
    wheel = Link.host.wheel_for(error.name)
    if wheel:
        return f". Get {wheel} from the Pyodide distribution, and put it in {folder}. A wheel for a desktop does not work."
    return f". Put {error.name}.py beside a script file and import it at the top, or put its wheel in {folder}."
