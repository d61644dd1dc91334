"""Help that shows an argument as it is typed. Typer would add its Python type, and brackets of its own."""

from typing import Any

from typer.core import TyperArgument, TyperCommand


class Command(TyperCommand):
    @property
    def _arguments(self) -> list[tuple[str, str]]:
        return [(each.metavar or "", each.help or "") for each in self.params if isinstance(each, TyperArgument)]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (each.get_help_record(ctx) for each in self.get_params(ctx) if not isinstance(each, TyperArgument))
        for title, rows in (("Arguments", self._arguments), ("Options", list(filter(None, options)))):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)
