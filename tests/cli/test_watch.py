import signal
import subprocess
import sys
import threading


def test_it_reports_again_after_each_save_until_ctrl_c(tmp_path):
    (tmp_path / "parts").mkdir()
    (notes := tmp_path / "notes.tex").write_text(r"\input{parts/one}")
    (part := tmp_path / "parts" / "one.tex").write_text(r"\[ 1 + 1 = 2 \]")
    command = [sys.executable, "-m", "proofkit", "check", "--watch", str(notes)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        (timer := threading.Timer(120, process.kill)).start()

        def shows(words):
            return any(words in line and "\x1b" not in line for line in process.stdout)

        try:
            assert shows("1 step: 1 proved")
            (tmp_path / "parts" / "aside").write_text(r"\[ 1 + 1 = 3 \]")
            (tmp_path / "parts" / "aside").replace(part)
            assert shows("1 step: 1 refuted")
            notes.unlink()
            assert shows("no such file")
            notes.write_text(r"\[ 2 < 3 < 4 \]")
            assert shows("2 steps: 2 proved")
            process.send_signal(signal.SIGINT)
            assert process.wait() == 130
        finally:
            timer.cancel()
            process.kill()


def test_it_is_not_combined_with_fixing(run):
    assert "cannot be combined" in run("check", "a.tex", "--watch", "--fix").err
