import _thread
import math
import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely

import navbake

WALL = {"add": "solid", "id": "wall", "polygon": shapely.box(14, 0, 15, 10)}


@pytest.fixture
def no_preemption():
    """Another thread can then run only while this one has let go of the interpreter's lock."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(before)


@pytest.mark.usefixtures("no_preemption")
@pytest.mark.parametrize(("batch", "count"), [("distances", 100_000), ("distance_matrix", 300)])
def test_other_threads_run_during_a_batch(nav, batch, count):
    points, begun, done = nav.random_points(count), threading.Event(), threading.Event()
    getattr(nav, batch)(points[:1], points[:1])
    thread = threading.Thread(target=lambda: begun.wait() and done.set())
    thread.start()
    begun.set()
    for _ in range(100):
        if not done.is_set():
            getattr(nav, batch)(points, points)
    assert done.is_set()
    thread.join()


def test_threads_share_a_level_that_changes_and_a_batch_sees_one_state(field):
    crowd = navbake.Crowd(field)
    crowd.add(field.random_points(300, seed=1), (2, 5))

    def change():
        field.edit(WALL)
        field.remove_obstacle(field.add_obstacle((1, 1), radius=0.2))
        field.edit({"remove": "wall"})

    def ask():
        assert set(field.distances([(2, 5)] * 1000, (18, 5))) in ({16}, {math.inf})

    def repeat(job):
        for _ in range(30):
            job()

    jobs = [change, ask, ask, crowd.tick, crowd.tick, crowd.svg, field.reindex, field.to_bytes]
    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(repeat, jobs))
    assert field.distance((2, 5), (18, 5)) == 16


@pytest.fixture
def heeding_ctrl_c():
    """A shell's background jobs ignore it, and then so does Python."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("heeding_ctrl_c")
def test_ctrl_c_ends_a_long_run(field):
    crowd = navbake.Crowd(field)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        crowd.run(2**40)


def work(nav):
    navbake.bake_grid(free=np.ones((4, 4)))
    nav.edit({"remove": "wall"})
    nav.reindex()
    crowd = navbake.Crowd(nav)
    crowd.add(nav.random_points(300, seed=1), (2, 5))
    return crowd.run(3)[-1].tolist()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_works_after_its_parent_has(field):
    field.edit(WALL)
    expected = work(field.copy())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(work, [field]).get(timeout=60) == expected
