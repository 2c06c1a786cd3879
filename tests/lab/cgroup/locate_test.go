package cgroup

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestLocate(t *testing.T) {
	const unified = "30 1 0:26 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n"
	const hybrid = `25 1 0:22 / /sys/fs/cgroup ro - tmpfs tmpfs ro
26 25 0:23 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw
27 25 0:24 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset
28 25 0:25 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct
29 25 0:26 /outer /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory
30 25 0:27 / /sys/fs/cgroup/pids rw - cgroup cgroup rw,pids
`
	for name, c := range map[string]struct {
		files   map[string]string
		want    []string
		refusal string
	}{
		"v1 goes below the caller's own, in each mounted hierarchy": {
			files: map[string]string{
				"proc/self/mountinfo": hybrid,
				"proc/self/cgroup":    "5:rdma:/\n4:cpu,cpuacct:/\n3:memory:/outer/me\n2:pids:/me\n0::/me\n",
			},
			want: []string{"cpu,cpuacct/lab", "memory/me/lab", "pids/me/lab", "unified/me/lab"},
		},
		"v1 without memory": {
			files:   map[string]string{"proc/self/mountinfo": hybrid, "proc/self/cgroup": "4:cpu,cpuacct:/\n2:pids:/\n"},
			refusal: "the memory cgroup controller is not mounted",
		},
		"v2 goes below the nearest group that delegates": {
			files: map[string]string{
				"proc/self/mountinfo": unified, "proc/self/cgroup": "0::/a/b/me\n",
				"sys/fs/cgroup/a/b/me/cgroup.subtree_control": "\n",
				"sys/fs/cgroup/a/b/cgroup.subtree_control":    "cpuset memory pids\n",
				"sys/fs/cgroup/a/cgroup.subtree_control":      "cpu memory pids\n",
			},
			want: []string{"a/lab"},
		},
		"v2 with nothing delegated": {
			files: map[string]string{
				"proc/self/mountinfo": unified, "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cgroup.subtree_control": "memory pids\n",
			},
			refusal: "Delegate=yes",
		},
	} {
		machine := fstest.MapFS{}
		for path, content := range c.files {
			machine[path] = &fstest.MapFile{Data: []byte(content)}
		}
		group, err := locate(machine, "lab")
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) || group != nil {
				t.Errorf("%s: got %v, %v", name, group, err)
			}
			continue
		}
		var got []string
		for _, hierarchy := range group {
			got = append(got, strings.TrimPrefix(hierarchy.Dir, mountRoot+"/"))
		}
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
