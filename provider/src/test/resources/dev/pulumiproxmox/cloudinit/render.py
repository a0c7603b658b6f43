"""Passes each NoCloud seed under /seed through cloud-init's parsers and renderers, as a library.

Prints JSON: for each seed, the text that each renderer wrote to a scratch directory, and all warnings.
"""

import json
import logging
import pathlib
import tempfile

import yaml
from cloudinit import helpers
from cloudinit.handlers.cloud_config import CloudConfigPartHandler
from cloudinit.net import eni, netplan, network_manager, network_state

# There are no interfaces here to look up.
network_state.get_interfaces_by_mac = dict
# Through netplan's own library, the file would go to /etc and not to the scratch directory.
netplan.netplan_api_write_yaml_file = lambda content: False


warnings = []


class Warnings(logging.Handler):
    def emit(self, record):
        warnings.append(record.getMessage())


def render(module, config):
    renderer = module.Renderer({"postcmds": False, "features": ["ipv6-mtu"], "netplan_path": "netplan.yaml"})
    with tempfile.TemporaryDirectory() as target:
        state = network_state.parse_net_config_data(yaml.safe_load(config), renderer=renderer)
        renderer.render_network_state(state, target=target)
        return "".join(file.read_text() for file in sorted(pathlib.Path(target).rglob("*")) if file.is_file())


handler = CloudConfigPartHandler(helpers.Paths({}))
logging.getLogger().addHandler(Warnings(logging.WARNING))
results = {}
for seed in pathlib.Path("/seed").iterdir():
    warnings.clear()
    result = {}
    if (seed / "network-config").exists():
        config = (seed / "network-config").read_text()
        result = {module.__name__.split(".")[-1]: render(module, config) for module in (eni, netplan, network_manager)}
    handler.handle_part(None, "text/cloud-config", "user-data", (seed / "user-data").read_text(), "always", {})
    results[seed.name] = dict(result, warnings=list(warnings))
print(json.dumps(results))
