import io
import json
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest

import zslab


def test_rows_have_the_columns_and_bits_of_the_command(command):
    words = ["series=mse,clip_accuracy,clip_loss", "theta=0.1:0.9:3", "batch=50,100", "prompts=unbiased,template"]
    printed = command("run", *words, "pairs=200", "seeds=2")
    rows = zslab.run(
        series=["mse", "clip_accuracy", "clip_loss"],
        theta="0.1:0.9:3",
        batch=np.array([50, 100]),
        prompts=("unbiased", "template"),
        pairs=200,
        seeds=2,
    )
    pd.testing.assert_frame_equal(rows, pd.read_csv(io.BytesIO(printed)))
    assert list(rows.value) == [float(line.split(b",")[-1]) for line in printed.splitlines()[1:]]
    assert len(rows) == 12 * (1 + 2 + 2)


def test_a_link_repeats_its_run_and_settings_override_it():
    rows = zslab.run("https://example.org/#v=1&experiment=figure-2&epochs=1", seeds=1, theta={0.3, 0.6}, threads=1)
    again = zslab.run(link=rows.attrs["link"], threads=2)
    assert again.equals(rows) and set(rows.theta) == {0.3, 0.6}
    assert "to the last bit" in again.attrs["notes"][-1]


def test_the_notes_give_the_predicted_slope():
    rows = zslab.run(experiment="circle-pairs", pairs=[200, 400, 800], filter="cut-off", centres=41)
    assert rows.attrs["notes"][0].endswith("(predicted: -0.75)")


def test_exact_values_are_those_of_the_command(command, root):
    assert zslab.exact(theta=0.2, prior=0.3) == json.loads(command("exact", "theta=0.2", "prior=0.3"))
    file = root / "tests/reference/finite-world.json"
    expected = json.loads(command("exact", "--world", file))
    for world in [file, str(file), json.loads(file.read_text())]:
        assert zslab.exact(world=world) == expected


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"theta": 2}, "theta: found"),
        ({"hiden": 4}, "The closest match is hidden"),
        ({"threads": 0}, "threads: found 0"),
        ({"link": "#v=9"}, "format version"),
        ({"world": "missing.json"}, "missing.json: The file could not be read"),
        ({"seeds": 1000, "theta": "0:1:100"}, "the limit is 20000"),
    ],
)
def test_bad_input_raises_the_labs_message(settings, words):
    with pytest.raises(ValueError, match=words):
        zslab.run(**settings)


def test_a_setting_with_no_effect_warns_at_the_callers_line():
    with pytest.warns(zslab.LabWarning, match="theta has no effect") as caught:
        zslab.exact(world="pets", theta=0.2)
    assert caught[0].filename == __file__


def test_other_threads_run_during_a_sweep():
    sweep = threading.Thread(target=lambda: zslab.run(series="clip_accuracy", steps=4000, threads=1, progress=False))
    sweep.start()
    wakes = 0
    while sweep.is_alive():
        sweep.join(0.001)
        wakes += 1
    assert wakes > 5


@pytest.mark.skipif(sys.platform != "linux", reason="It counts threads in /proc.")
def test_a_long_sweep_shows_progress_and_ctrl_c_ends_its_threads():
    program = """
import os, signal, time, zslab
signal.signal(signal.SIGINT, signal.default_int_handler)
zslab.exact()
def rust_threads():
    import threading
    return len(os.listdir("/proc/self/task")) - threading.active_count()
time.sleep(0.2)
before = rust_threads()
try:
    zslab.run(series="clip_accuracy", steps=5_000_000, seeds=2, threads=2)
except KeyboardInterrupt:
    while rust_threads() > before:
        time.sleep(0.05)
    print(len(zslab.run(series="mse")))
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            assert b"Running" in child.stderr.read(20)
            child.send_signal(signal.SIGINT)
            printed, told = child.communicate(timeout=60)
        finally:
            child.kill()
    assert printed.strip() == b"1" and b"panicked" not in told
