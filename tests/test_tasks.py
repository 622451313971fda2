import socket
import threading
import time

import pytest
from distributed import Client, LocalCluster

import bingo_exact as bingo
from bingo_exact.results.tables import table

GRID = {"game": "square", "size": "2..4", "numbers": "3..12", "cards": [2, 50], "quantity": "mean,first,winners"}


@pytest.fixture
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        yield local


def test_a_cluster_gives_the_serial_results_and_survives_a_lost_worker(cluster):
    address = cluster.scheduler_address
    assert bingo.table(**GRID, scheduler=address).records() == bingo.table(**GRID).records()

    game = {"cards": 100, "games": 200_000, "seed": 4}
    lost = []

    def kill_a_busy_worker():
        for _ in range(6000):
            if busy := [worker.address for worker in list(cluster.scheduler.workers.values()) if worker.processing]:
                nanny = next(nanny for nanny in cluster.workers.values() if nanny.worker_address == busy[0])
                nanny.process.process._process.kill()
                return lost.append(busy[0])
            time.sleep(0.01)

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    remote = bingo.simulate(**game, scheduler=address).records()
    killer.join()
    with Client(address, set_as_default=False) as client:
        assert lost and lost[0] not in client.scheduler_info()["workers"]
    assert remote == bingo.simulate(**game, workers=1).records()


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr("bingo_exact.tasks.CONNECT_SECONDS", 1)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # ours, and not listening
        cli("table --cards 1,2 --scheduler", f"tcp://127.0.0.1:{held.getsockname()[1]}").refused("cannot reach")


def test_local_processes_give_the_serial_results(monkeypatch):
    asked = []
    monkeypatch.setattr(table, "_worth_processes", lambda *pace: not asked.append(pace))
    assert bingo.table(**GRID, workers=2).records() == bingo.table(**GRID).records()
    assert asked
