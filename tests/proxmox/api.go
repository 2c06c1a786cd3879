package proxmox

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// statusNodeUnreachable is what a node says when it cannot pass a request on.
const statusNodeUnreachable = 595

// reply is an answer of the API. The zero value is one that gets lost.
type reply struct {
	status   int
	text     string
	data     json.RawMessage
	problems map[string]string
}

func succeed[T any](data T) reply {
	encoded, err := json.Marshal(data)
	if err != nil {
		return die("%v", err)
	}
	return reply{status: http.StatusOK, text: "OK", data: encoded}
}

func fail(status int, format string, args ...any) reply {
	return reply{status: status, text: fmt.Sprintf(format, args...)}
}

// die is how Proxmox reports nearly everything, a missing VM included.
func die(format string, args ...any) reply {
	return fail(http.StatusInternalServerError, format, args...)
}

func forbid(path, privilege string) reply {
	return fail(http.StatusForbidden, "Permission check failed (%s, %s)", path, privilege)
}

func refuse(problems map[string]string) reply {
	return reply{status: http.StatusBadRequest, text: "Parameter verification failed.", problems: problems}
}

var vmPath = regexp.MustCompile(`^/nodes/([^/]+)/qemu/([^/]+)/(.+)$`)

// vmCall is a call below /nodes/NODE/qemu/VMID.
type vmCall struct {
	privilege string
	schema    schema
	run       func(c *Cluster, vm Guest, args arguments, call *Call) reply
}

var vmCalls = map[string]vmCall{
	"GET status/current":    {PrivilegeAudit, nil, (*Cluster).currentStatus},
	"POST agent/ping":       {PrivilegeMonitor, nil, (*Cluster).ping},
	"POST agent/exec":       {PrivilegeMonitor, schema{"command": required(array), "input-data": text(maxInput)}, (*Cluster).exec},
	"GET agent/file-read":   {PrivilegeMonitor, schema{"file": required(text(maxBody))}, (*Cluster).fileRead},
	"GET agent/exec-status": {PrivilegeMonitor, schema{"pid": required(integer)}, (*Cluster).execStatus},
}

func (c *Cluster) answer(request *http.Request, body []byte, call *Call) reply {
	c.mu.Lock()
	token, guests := c.token, maps.Clone(c.guests)
	c.mu.Unlock()

	notModelled := fail(http.StatusNotImplemented, "Method '%s %s' not implemented", call.Method, call.Path)
	if request.URL.Path != basePath+call.Path {
		return notModelled
	}
	if request.Header.Get("Authorization") != "PVEAPIToken="+token.ID+"="+token.Secret {
		return fail(http.StatusUnauthorized, "authentication failure")
	}
	args, err := argumentsOf(request, body)
	if err != nil {
		return fail(http.StatusNotImplemented, "%v", err)
	}
	switch call.Method + " " + call.Path {
	case "GET /cluster/status":
		return forbid("/", "Sys.Audit")
	case "GET /cluster/resources":
		if problems := (schema{"type": required(only("vm"))}).check(args); len(problems) > 0 {
			return refuse(problems)
		}
		return resources(token, guests)
	}
	if parts := vmPath.FindStringSubmatch(call.Path); parts != nil {
		if modelled, found := vmCalls[call.Method+" "+parts[3]]; found {
			vm, refusal := c.admit(modelled, token, guests, parts[1], parts[2], args)
			if refusal != nil {
				return *refusal
			}
			return modelled.run(c, vm, args, call)
		}
	}
	return notModelled
}

// admit finds the VM of a call, or says why the call is refused.
func (c *Cluster) admit(call vmCall, token Token, guests map[int]Guest, node, vmid string, args arguments) (Guest, *reply) {
	problems := call.schema.check(args)
	id, err := strconv.Atoi(vmid)
	if err != nil || id < 100 || id > 999999999 {
		problems["vmid"] = "invalid format - value does not look like a valid VM ID"
	}
	switch vm := guests[id]; {
	case !slices.Contains(token.Privileges, call.privilege):
		return vm, new(forbid("/vms/"+vmid, call.privilege))
	case c.endpoints[node] == nil:
		return vm, new(die("no such cluster node '%s'", node))
	case c.endpoints[node].down():
		return vm, new(fail(statusNodeUnreachable, "Connection refused"))
	case len(problems) > 0:
		return vm, new(refuse(problems))
	case vm.Node != node || vm.Container:
		return vm, new(die("Configuration file 'nodes/%s/qemu-server/%d.conf' does not exist", node, id))
	default:
		return vm, nil
	}
}

type guestStatus struct {
	VMID   int    `json:"vmid"`
	Name   string `json:"name"`
	Status string `json:"status"`
	Uptime int64  `json:"uptime"`
}

func (g Guest) status() guestStatus {
	if !g.running() {
		return guestStatus{VMID: g.ID, Name: g.Name, Status: "stopped"}
	}
	return guestStatus{VMID: g.ID, Name: g.Name, Status: "running", Uptime: int64(time.Since(g.started).Seconds())}
}

func (c *Cluster) currentStatus(vm Guest, _ arguments, _ *Call) reply { return succeed(vm.status()) }

// resources leaves out what the token may not see, and gives no error for that.
func resources(token Token, guests map[int]Guest) reply {
	type resource struct {
		guestStatus
		ID   string `json:"id"`
		Type string `json:"type"`
		Node string `json:"node"`
	}
	listed := []resource{}
	if !slices.Contains(token.Privileges, PrivilegeAudit) {
		return succeed(listed)
	}
	for _, id := range slices.Sorted(maps.Keys(guests)) {
		guest, kind := guests[id], "qemu"
		if guest.Container {
			kind = "lxc"
		}
		listed = append(listed, resource{guest.status(), fmt.Sprintf("%s/%d", kind, id), kind, guest.Node})
	}
	return succeed(listed)
}
