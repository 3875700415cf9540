"""The flags that name a dask scheduler, which `report` and `flop-model` share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from pokertui.core.errors import PokerError

if TYPE_CHECKING:
    from pokertui.core.processes.cluster import Cluster

F = TypeVar("F", bound=Callable[..., None])
_TLS_FILES = {
    "--tls-ca-file": "For a tls:// scheduler: the authority's certificate.",
    "--tls-cert": "This client's certificate.",
    "--tls-key": "Its key, if that is in another file.",
}


def cluster_options(command: F) -> F:
    for flag, advice in reversed(_TLS_FILES.items()):
        command = click.option(flag, type=click.Path(path_type=Path), help=advice)(command)
    return click.option("--scheduler", metavar="ADDRESS", help="Solve on this dask scheduler's workers.")(command)


def chosen_cluster(flags: Mapping[str, Any]) -> "Cluster | None":
    from pokertui.core.processes.cluster import cluster_at

    files = [flags[name] for name in ("tls_ca_file", "tls_cert", "tls_key")]
    if any(files) and not flags["scheduler"]:
        raise PokerError("the --tls flags are for --scheduler.")
    return cluster_at(flags["scheduler"], *files) if flags["scheduler"] else None
