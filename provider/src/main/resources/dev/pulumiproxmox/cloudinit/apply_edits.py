"""Applies edits of a seed's typed settings to a guest that has booted before.

cloud-init runs this as a boot hook at every boot, and the guest agent runs it for a new login. It
compares the seed's settings with a record of those that it last applied, so it applies each edit
once. It runs on cloud-init's own Python, which may be as old as 3.6.
"""

import glob
import hashlib
import json
import os
import pwd
import re
import socket
import subprocess
import sys

from cloudinit import ssh_util, stages, util
from cloudinit.distros import ug_util
from cloudinit.net import renderers

NETWORK = ("networks", "dnsServers", "searchDomains")

with os.fdopen(3) as source:
    edit = json.load(source)
wanted = edit["wanted"]
init = stages.Init()
data_dir = init.paths.get_cpath("data")
record_file = os.path.join(data_dir, "pulumi-proxmox.json")


def read(path):
    if not os.path.exists(path):
        return ""
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        return file.read()


def run(*command):
    """A daemon that the command starts must not inherit a pipe that cloud-init waits on."""
    subprocess.call(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def has_run(module):
    return bool(glob.glob(os.path.join(init.paths.get_ipath_cur("sem"), "config_" + module)))


def load_record():
    """A clone has its source's record. Without one of its own, a guest holds what its first seed said."""
    try:
        found = json.loads(read(record_file))
        if found["machine"] == edit["machine"]:
            return found
    except ValueError:
        pass
    first = edit["first"]
    return dict(first, machine=edit["machine"], accounts=[first["user"]] if first["user"] else [], loginRevision=0)


def save_record():
    util.write_file(record_file + ".new", json.dumps(record), mode=0o600)
    os.rename(record_file + ".new", record_file)


def is_edited(*names):
    return any(name in wanted["digests"] and wanted["digests"][name] != record["digests"].get(name) for name in names)


def note_applied(*names):
    for name in names:
        record["digests"].pop(name, None)
        if name in wanted["digests"]:
            record["digests"][name] = wanted["digests"][name]


def exists(user):
    try:
        return bool(user and pwd.getpwnam(user))
    except KeyError:
        return False


def default_user():
    return ug_util.extract_default(ug_util.normalize_users_groups(init.cfg, init.distro)[0])


def find_account(create):
    """A new `user` counts only at a first boot, so the login stays with the account that the guest has."""
    name, settings = default_user()
    stock = init.distro.get_default_user() or {}
    for candidate in record["accounts"][::-1] + [name, stock.get("name")]:
        if exists(candidate):
            return candidate
    if not create:
        return None
    # The user data's own list of users left the default one out.
    settings = dict(settings or stock)
    name = name or settings["name"]
    settings.pop("name", None)
    init.distro.create_user(name, **settings)
    return name


def remember_account(name):
    if name:
        record["accounts"] = [other for other in record["accounts"] if other != name] + [name]


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def key_id(line):
    return digest(ssh_util.AuthKeyLineParser().parse(line).base64 or "")


def update_keys(user, remove, add):
    path = ssh_util.extract_authorized_keys(user)[0]
    account = pwd.getpwnam(user)
    with util.SeLinuxGuard(os.path.dirname(path), recursive=True):
        # Root must not follow a link that the user has put in their own home.
        if path.startswith(account.pw_dir.rstrip("/") + "/"):
            os.seteuid(account.pw_uid)
        try:
            before = read(path).splitlines()
            lines = [line for line in before if key_id(line) not in remove]
            present = set(map(key_id, lines))
            lines += [key for key in add if key_id(key) not in present]
            if lines != before:
                # In place, so that the file keeps its owner and mode.
                with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                    file.write("".join(line + "\n" for line in lines).encode("utf-8", "surrogateescape"))
                    file.truncate()
        finally:
            os.seteuid(0)


def apply_keys():
    if is_edited("sshKeys"):
        # A key whose options or comment changed is taken out too, and comes back as its new line.
        remove = {
            key
            for key, line in record["keys"].items()
            if wanted["keys"].get(key) != line and (key in wanted["keys"] or key not in edit["userDataKeys"])
        }
        account = find_account(create=bool(edit["sshKeys"]) and not first_boot)
        # cloud-init gives root the keys too, behind a command that refuses the login unless that is turned off.
        root_logs_in = not util.get_cfg_option_bool(init.cfg, "disable_root", True)
        for user in filter(exists, set(record["accounts"] + [account, "root"])):
            gets_keys = not first_boot and (user == account or (user == "root" and root_logs_in))
            update_keys(user, remove, edit["sshKeys"] if gets_keys else [])
        remember_account(account)
    record["keys"] = wanted["keys"]
    note_applied("sshKeys")


def apply_password():
    if is_edited("password"):
        new = edit["passwordHash"]
        account = find_account(create=bool(new) and not first_boot)
        ours = record["passwordSalt"]
        if new and not first_boot:
            init.distro.set_passwd(account, new, hashed=True)
        elif account and ours and not new and f"\n{account}:{ours}" in "\n" + read("/etc/shadow"):
            # Unlike a lock, this lets keys work on every system.
            init.distro.set_passwd(account, "*", hashed=True)
        remember_account(account)
    record["passwordSalt"] = wanted["passwordSalt"]
    note_applied("password")


def render_network(bring_up):
    init.fetch(existing="trust")
    # cloud-init writes the network configuration only for an instance that it takes to be new.
    init.is_new_instance = lambda: True
    init.apply_network_config(bring_up=bring_up)


def restart_networkd():
    """`netplan apply` needs D-Bus, which is not up this early in a boot."""
    for state in glob.glob("/run/systemd/netif/links/*"):
        files = [line for line in read(state).splitlines() if line.startswith("NETWORK_FILE=")]
        if any("netplan" in file or "cloud-init" in file for file in files):
            run("ip", "address", "flush", "dev", socket.if_indextoname(int(os.path.basename(state))), "scope", "global")
    run("systemctl", "restart", "systemd-networkd.service")
    run("systemctl", "restart", "systemd-networkd-wait-online.service")


def apply_network():
    """The guest has already brought up its old configuration in this boot."""
    if is_edited(*NETWORK) and not first_boot:
        renderer = renderers.select(priority=init.distro.get_option("network", {}).get("renderers"))[0]
        if renderer == "eni":
            run("ifdown", "--all")
            try:
                render_network(bring_up=False)
            finally:
                run("ifup", "--all")
                run("ifup", "--all", "--allow=hotplug")
        elif renderer in ("netplan", "networkd") and not os.path.isdir("/run/NetworkManager/devices"):
            render_network(bring_up=False)
            restart_networkd()
        else:
            render_network(bring_up=True)
    note_applied(*NETWORK)


def keep_host_keys():
    """`rerunOnChange` makes a new instance of the same machine. What is under /run counts for this boot only."""
    previous = read(os.path.join(data_dir, "previous-instance-id")).strip()
    if first_boot and edit["rerunId"] and re.fullmatch(re.escape(edit["rerunId"]) + "(-[0-9a-f]{12})?", previous):
        util.append_file(os.path.join(init.paths.run_dir, "cloud.cfg"), "\nssh_deletekeys: false\n")


# On the first boot of an instance, cloud-init is about to apply all that the seed says.
first_boot = not has_run("*")
record = load_record()
if sys.argv[1] == "login":
    if first_boot or not (has_run("set_passwords") or os.path.exists("/run/cloud-init/result.json")):
        sys.exit("cloud-init has not finished its first boot")
    parts = [apply_keys, apply_password]
    record["loginRevision"] = edit["revision"]
else:
    parts = [keep_host_keys, apply_network]
    # A seed whose swap waits for a restart of the VM must not undo a login that the agent brought since.
    if edit["revision"] >= record["loginRevision"]:
        parts = [apply_keys, apply_password] + parts
        record["loginRevision"] = 0
    # cloud-init itself sets a host name that has changed.
    note_applied("hostname")

failures = []
for part in parts:
    try:
        part()
    except Exception as failure:  # noqa: BLE001 One part that fails must not stop the others.
        failures.append(part.__name__ + ": " + " ".join(str(failure).split()))
if first_boot:
    remember_account(wanted["user"] or default_user()[0])
if json.dumps(record) != read(record_file):
    save_record()
sys.exit("; ".join(failures) or None)
