"""Declares Python's actions and screens to TypeScript, so that a page which misnames a field fails its type check."""

import json
import pkgutil
from importlib import import_module

from msgspec import inspect

from game.app import menus
from game.app.actions import Action
from game.app.lab.menu import LabMenu
from game.app.page_text import page_text
from game.app.platform import Environment
from game.app.screen import Menu, Screen
from game.platform.browser.election import PeerCommand
from game.ui.controls import Input

_SCALARS = {
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",
    inspect.EnumType: "number",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def declarations() -> str:
    """Every struct that the page sends or is sent is exported under its own name."""
    for module in pkgutil.iter_modules(menus.__path__):
        import_module(f"{menus.__name__}.{module.name}")
    structs: dict[str, str] = {}

    def name_of(kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType() if kind.cls is not Menu and kind.cls.__name__ not in structs:
                structs[kind.cls.__name__] = ""
                fields = [f"  {kind.tag_field}: {json.dumps(kind.tag)};\n"] if kind.tag_field else []
                fields += [f"  {field.encode_name}: {name_of(field.type)};\n" for field in kind.fields]
                structs[kind.cls.__name__] = f"{{\n{''.join(fields)}}}"
                return kind.cls.__name__
            case inspect.StructType():
                return kind.cls.__name__
            case inspect.UnionType():
                return " | ".join(map(name_of, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.TupleType():
                return f"[{', '.join(map(name_of, kind.item_types))}]"
            case inspect.CollectionType():
                return f"Array<{name_of(kind.item_type)}>"
            case inspect.DictType():
                return f"Record<{name_of(kind.key_type)}, {name_of(kind.value_type)}>"
        return _SCALARS[type(kind)]

    unions = {
        "Action": name_of(inspect.type_info(Action)),
        "PeerCommand": name_of(inspect.type_info(PeerCommand)),
        "Menu": " | ".join(name_of(inspect.type_info(each)) for each in Menu.__subclasses__()),
    }
    unions["PageText"] = f"Record<{' | '.join(map(json.dumps, page_text()))}, string>"
    for each in (Screen, Input, Environment, LabMenu):
        name_of(inspect.type_info(each))
    return "".join(f"export type {name} = {body};\n" for name, body in sorted((structs | unions).items()))
