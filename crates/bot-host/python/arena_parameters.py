"""Gives a player the settings of `FILE.py:KEY=VALUE,...` as keyword arguments."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable
from enum import Enum
from types import ModuleType
from typing import Any

from arena_files import BadSetting, PlayerFile

Function = Callable[..., Any]
# A file may put its player under this name, as those that `arena_games` writes do.
CHOSEN = "__arena_bot__"
TAKES_ANY_KEYWORD = 0x08
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def chosen_bot(file: PlayerFile, module: ModuleType) -> Any:
    """The class that `class=NAME` names, or what the file itself has chosen, or else `None`."""
    name = file.settings.get("class")
    if name is None:
        return vars(module).get(CHOSEN)
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    if name not in classes:
        own = [name for name, kind in classes.items() if kind.__module__ == module.__name__]
        raise BadSetting(f"it has no class {name}; it defines {', '.join(own) or 'none'}")
    return classes[name]


def find_function(file: PlayerFile, module: ModuleType, name: str) -> Function | None:
    """The function of this name with its settings, or that method of the chosen class."""
    bot = chosen_bot(file, module)
    if is_class(bot):
        instance = build(file, bot)
        function = getattr(instance, name, instance)
        return function if callable(function) else None
    function = getattr(module, name, None) if bot is None else getattr(bot, name, bot)
    return bind(file, function)[0] if callable(function) else None


def is_class(bot: Any) -> bool:
    """Whether it is a class, or a `functools.partial` of one."""
    return isinstance(without_partial(bot), type)


def without_partial(bot: Any) -> Any:
    return bot.func if isinstance(bot, functools.partial) else bot


def build(file: PlayerFile, kind: Any) -> Any:
    """An instance. A constructor with `**kwargs` takes the parameters of its base class too."""
    defaults = dict(kind.keywords) if isinstance(kind, functools.partial) else {}
    for base in without_partial(kind).__mro__:
        constructor = vars(base).get("__init__")
        if constructor:
            defaults = {**required_of(constructor), **defaults_of(constructor), **defaults}
            if not takes_any_keyword(constructor):
                break
    return kind(**keywords(file, defaults, is_open=False))


def bind(file: PlayerFile, *functions: Any) -> list[Any]:
    """The functions, each with the settings that it takes. A missing one stays `None`."""
    defaults: dict[str, Any] = {}
    for function in reversed(functions):
        defaults.update(defaults_of(function))
    given = keywords(file, defaults, any(map(takes_any_keyword, functions)))

    def bound(function: Any) -> Any:
        names = given if takes_any_keyword(function) else defaults_of(function)
        own = {name: value for name, value in given.items() if name in names}
        return functools.partial(function, **own) if own else function

    return [bound(function) for function in functions]


def keywords(file: PlayerFile, defaults: dict[str, Any], is_open: bool) -> dict[str, Any]:
    file.defaults = {
        name: value for name, value in defaults.items() if isinstance(value, (int, float, str))
    }
    given = {}
    for key, text in file.settings.items():
        name = key.replace("-", "_")
        if name == "class":
            continue
        if name not in defaults and not is_open:
            raise BadSetting(f"it has no parameter {key}; it has {', '.join(defaults) or 'none'}")
        given[name] = convert(key, text, defaults.get(name))
    return given


def convert(key: str, text: str, default: Any) -> Any:
    """The text as a value of the default's type."""
    expected = "a number"
    try:
        if isinstance(default, bool):
            expected = "true or false"
            return TRUTH[text.lower()]
        if isinstance(default, Enum):
            members = {member.name.lower(): member for member in type(default)}
            expected = f"one of {', '.join(members)}"
            return members[text.lower()]
        if isinstance(default, int):
            expected = f"a whole number like its default, {default}"
            return int(text)
        if isinstance(default, float):
            return float(text)
    except (KeyError, ValueError):
        raise BadSetting(f"{key} must be {expected}, not '{text}'") from None
    if isinstance(default, str):
        return text
    try:
        return ast.literal_eval(text)
    except (SyntaxError, ValueError):
        return text


def defaults_of(function: Any) -> dict[str, Any]:
    """Each parameter that has a default. Importing `inspect` would take longer than a game."""
    if isinstance(function, functools.partial):
        return {**defaults_of(function.func), **function.keywords}
    function = unwrapped(function)
    code = getattr(function, "__code__", None)
    if code is None:
        return {}
    values = function.__defaults__ or ()
    names = code.co_varnames[code.co_argcount - len(values) : code.co_argcount]
    keyword_only = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    return {
        **dict(zip(names, values)),
        **dict.fromkeys(keyword_only),
        **(function.__kwdefaults__ or {}),
    }


def required_of(constructor: Any) -> dict[str, None]:
    """A constructor's parameters after `self`, which may lack a default."""
    code = getattr(unwrapped(constructor), "__code__", None)
    return dict.fromkeys(code.co_varnames[1 : code.co_argcount]) if code else {}


def takes_any_keyword(function: Any) -> bool:
    code = getattr(unwrapped(function), "__code__", None)
    return code is not None and bool(code.co_flags & TAKES_ANY_KEYWORD)


def unwrapped(function: Any) -> Any:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function
