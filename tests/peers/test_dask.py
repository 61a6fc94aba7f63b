"""The chunks example runs unchanged on a Dask cluster."""

from concurrent.futures import ThreadPoolExecutor

from dask.distributed import Client, LocalCluster

from examples.chunks import fit_chunks


def test_a_local_cluster_gives_the_bits_of_one_thread(tmp_path):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard the scheduler opens a status port, by default to everyone.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    )
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as thread:
        assert fit_chunks(client.get_executor(), range(4)) == fit_chunks(thread, range(4))
