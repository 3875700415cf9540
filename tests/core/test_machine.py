import pytest

from pokertui.core.system.machine import available_cores, available_memory

VERSION_2 = {
    "proc/self/cgroup": "0::/jobs/mine",
    "sys/fs/cgroup/jobs/mine/memory.max": "max",
    "sys/fs/cgroup/jobs/mine/cpu.max": "max 100000",
    "sys/fs/cgroup/jobs/memory.max": "9000",
    "sys/fs/cgroup/jobs/memory.current": "5000",
    "sys/fs/cgroup/jobs/memory.stat": "anon 4000\ninactive_file 1000",
    "sys/fs/cgroup/jobs/cpu.max": "50000 100000",
}
VERSION_1 = {
    "proc/self/cgroup": "4:memory:/mine\n1:cpu,cpuacct:/",
    "sys/fs/cgroup/memory/mine/memory.limit_in_bytes": "9000",
    "sys/fs/cgroup/memory/mine/memory.usage_in_bytes": "5000",
    "sys/fs/cgroup/memory/mine/memory.stat": "total_inactive_file 1000",
    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "100000",
    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000",
}


@pytest.mark.parametrize("files", [VERSION_1, VERSION_2])
def test_a_containers_limits_count_and_its_file_cache_does_not(files, tmp_path):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert (available_memory(tmp_path), available_cores(tmp_path)) == (5000, 1)
