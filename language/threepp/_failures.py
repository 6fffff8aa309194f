import traceback
from types import CodeType

from ._environment import Overdue
from ._loader import LoadError

_FRAMES_SHOWN = 8


def describe(error: BaseException, method: object, file_name: str, timeout: float) -> tuple[str, int, str]:
    """Finishes the sentence 'The script on "Crate" …', and adds the traceback without our own frames.

    Also gives the failing line, or 0, and its file, which is empty for inline source.
    """
    if isinstance(error, LoadError):
        return f"was not started, because {error}.", 0, ""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "/pyodide/threepp/" not in frame.filename]
    lines = [frame.lineno for frame in frames if frame.filename == file_name]
    if isinstance(error, SyntaxError) and error.filename == file_name:
        lines.append(error.lineno)
    # A method with the wrong parameters fails before it has a frame.
    code: CodeType | None = getattr(getattr(method, "func", method), "__code__", None)
    if not lines and code and code.co_filename == file_name:
        lines.append(code.co_firstlineno)
    place = f" at line {lines[-1]}" if lines else ""
    if lines and not file_name.startswith("<"):
        place += f" of {file_name}"

    details = traceback.format_list(frames[-_FRAMES_SHOWN:])
    if isinstance(error, Overdue):
        headline = f"ran for more than {timeout:g} s without returning, and was stopped{place}. Look for an endless loop."
    else:
        explanation = traceback.format_exception_only(error)
        details += [line for line in explanation if line.startswith(" ")]
        headline = f"stopped{place}: {''.join(line for line in explanation if not line.startswith(' ')).strip()}"
    return f"{headline}\n{''.join(details)}".rstrip(), (lines and lines[-1]) or 0, "" if file_name.startswith("<") else file_name
