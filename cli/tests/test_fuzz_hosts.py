"""Rounds on other hosts, against sshds that each test starts on loopback with keys of its own."""

import getpass
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from fuzzing import INSTRUMENTED, CampaignTest, descendants, totals

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/bin")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def rounds_on(report, port):
    note = next((note for note in report["notes"] if f"-p {port} " in note), " ran 0 rounds")
    return int(re.search(r" ran (\d+) round", note)[1]), " was lost " in note


@unittest.skipUnless(SSHD and shutil.which("parallel"), "it needs sshd and GNU parallel")
class Hosts(CampaignTest):
    def setUp(self):
        super().setUp()
        for key in ["host", "user"]:
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / key],
                           check=True)
        self.write("known_hosts", "gridlaw-test " + (self.folder / "host.pub").read_text())
        self.write("ssh_config", f"""
            IdentityFile {self.folder}/user
            IdentitiesOnly yes
            IdentityAgent none
            HostKeyAlias gridlaw-test
            UserKnownHostsFile {self.folder}/known_hosts
            """)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)

    def start_host(self, planted="none", more=""):
        port = free_port()
        config = self.write(f"sshd_config.{port}", f"""
            ListenAddress 127.0.0.1:{port}
            HostKey {self.folder}/host
            AuthorizedKeysFile {self.folder}/user.pub
            AuthenticationMethods publickey
            PermitUserRC no
            PidFile none
            StrictModes no
            SetEnv PLANTED={planted} HOME={self.folder}
            {more}
            """)
        sshd = subprocess.Popen([SSHD, "-D", "-e", "-f", config], stderr=subprocess.PIPE)
        self.addCleanup(sshd.stderr.close)
        self.addCleanup(self.pull_the_plug, sshd)
        self.assertIn(b"Server listening", sshd.stderr.readline())
        return sshd, port

    @staticmethod
    def pull_the_plug(sshd):
        if sshd.poll() is not None:
            return
        for pid in [*descendants(sshd.pid), sshd.pid]:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
        sshd.wait()

    def login(self, port):
        return shlex.join(["ssh", "-F", f"{self.folder}/ssh_config", "-p", str(port),
                           f"{getpass.getuser()}@127.0.0.1"])

    def test_a_host_sends_back_its_crashes(self):
        _, port = self.start_host(planted="overflow")
        self.write("hosts", self.login(port))
        report = self.run_until(lambda so_far: so_far["findings"], INSTRUMENTED, "--jobs", "0",
                                "--hosts", "hosts", env={"PLANTED": "overflow"})
        [finding] = report["findings"]
        self.assertIn("heap-buffer-overflow", finding["output"])

    def test_a_banner_and_an_awkward_path_cost_no_round(self):
        _, port = self.start_host(more='ForceCommand echo Welcome; eval "$SSH_ORIGINAL_COMMAND"')
        login = self.login(port)
        self.move_to_an_awkward_folder()
        self.write("hosts", login + "\t# a tab, then a comment")
        campaign = self.start("reference", "--jobs", "0", "--hosts", "hosts")
        self.wait_until(lambda: any((self.folder / "out/corpus/games").glob("[0-9a-e]*")))
        self.assertFalse(rounds_on(self.interrupt(campaign), port)[1])

    def test_a_login_with_its_own_ssh_command_never_asks_for_a_password(self):
        ssh = self.write("bin/ssh", '#!/bin/sh\necho "$@" >>arguments; exit 255\n')
        ssh.chmod(0o755)
        self.write("hosts", f"1/{ssh} -o ConnectTimeout=3 127.0.0.1")
        self.start("reference", "--jobs", "0", "--hosts", "hosts")
        arguments = self.folder / "arguments"
        self.wait_until(lambda: arguments.exists() and arguments.read_text())
        self.assertRegex(arguments.read_text(), "^-o BatchMode=yes -o ServerAliveInterval=15 "
                                                "-o ConnectTimeout=3 127.0.0.1 ")

    def test_corpora_are_merged_and_a_lost_host_is_survived(self):
        (_, steady), (sshd, doomed) = self.start_host(), self.start_host()
        lines = ["\ufeff# two", "1/" + self.login(steady), "", "1/" + self.login(doomed)]
        self.write("hosts", "\r\n".join(lines))
        campaign = self.start("reference", "--jobs", "0", "--hosts", "hosts")
        corpus = self.folder / "out" / "corpus" / "games"
        self.wait_until(lambda: any(corpus.glob("*")) and descendants(sshd.pid))
        self.pull_the_plug(sshd)
        self.wait_for_report(campaign, lambda so_far: rounds_on(so_far, doomed)[1]
                             and rounds_on(so_far, steady)[0] >= 2)
        report = self.interrupt(campaign)
        self.assertEqual((report["findings"], report.get("error")), ([], None))
        self.assertFalse(rounds_on(report, steady)[1])
        self.assertGreater(totals(report)["games"]["runs"], 0)

    def test_with_no_host_in_reach_nothing_was_checked(self):
        sshd, port = self.start_host()
        self.pull_the_plug(sshd)
        self.write("hosts", "1/" + self.login(port))
        report = self.briefly("--jobs", "0", "--hosts", "hosts", code=3)
        self.assertIn("Connection refused", report["notes"][0])

    def test_a_bad_line_is_named(self):
        for text, phrase in [("# none\n", "no host"), ("#\r0/host", "line 2"), ("-oX", "login")]:
            self.assert_refused(["fuzz", "--hosts", self.write("hosts", text)], "hosts", phrase)
