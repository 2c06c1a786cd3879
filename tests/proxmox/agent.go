package proxmox

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/tests/guestagent"
)

const (
	pingTimeout = 3 * time.Second
	callTimeout = 5 * time.Second
	maxFile     = 16 << 20
	readSize    = 1 << 20
	maxInput    = 65536
)

// agentArguments are those of all the modelled commands.
type agentArguments struct {
	Path    string   `json:"path,omitempty"`
	Arg     []string `json:"arg,omitempty"`
	Input   []byte   `json:"input-data,omitempty"`
	Capture bool     `json:"capture-output,omitempty"`
	PID     *int     `json:"pid,omitempty"`
	Handle  *int     `json:"handle,omitempty"`
	Count   int      `json:"count,omitempty"`
}

// ask pings first, as Proxmox does before each command. A good reply holds what the agent returned.
func (g Guest) ask(name string, args agentArguments) reply {
	switch {
	case g.Agent == "":
		return die("No QEMU guest agent configured")
	case !g.running():
		return die("VM %d is not running", g.ID)
	}
	if _, err := guestagent.Ask(g.Agent, `{"execute":"guest-ping"}`, pingTimeout); err != nil {
		return die("QEMU guest agent is not running")
	}
	command, err := json.Marshal(struct {
		Execute   string         `json:"execute"`
		Arguments agentArguments `json:"arguments,omitzero"`
	}{name, args})
	answer, askErr := guestagent.Ask(g.Agent, string(command), callTimeout)
	switch {
	case errors.Join(err, askErr) != nil:
		// QEMU holds the socket open, so an agent that has gone is one that is silent.
		return die("VM %d qga command '%s' failed - got timeout", g.ID, name)
	case answer.Error != nil:
		return die("Agent error: %s", answer.Error.Desc)
	default:
		return succeed(answer.Return)
	}
}

func (c *Cluster) ping(vm Guest, _ arguments, _ *Call) reply {
	answer := vm.ask("guest-ping", agentArguments{})
	if answer.status != http.StatusOK {
		return answer
	}
	return succeed(map[string]json.RawMessage{"result": answer.data})
}

func (c *Cluster) exec(vm Guest, args arguments, call *Call) reply {
	var command []string
	if err := json.Unmarshal(args["command"], &command); err != nil {
		return die("%v", err)
	}
	input := scalar(args["input-data"])
	answer := vm.ask("guest-exec", agentArguments{Path: command[0], Arg: command[1:], Input: []byte(input), Capture: true})
	if answer.status != http.StatusOK {
		return answer
	}
	call.Command = command
	if !c.losesReplyTo(strings.Join(command, " ") + " " + input) {
		return answer
	}
	// The connection breaks once the program has ended, so that a test knows what has happened by then.
	var started agentArguments
	if err := json.Unmarshal(answer.data, &started); err != nil {
		return die("%v", err)
	}
	for range 500 {
		var status processStatus
		if json.Unmarshal(vm.ask("guest-exec-status", started).data, &status) != nil || status.Exited {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return reply{}
}

func (c *Cluster) losesReplyTo(exec string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loseReplyTo == "" || !strings.Contains(exec, c.loseReplyTo) {
		return false
	}
	c.loseReplyTo = ""
	return true
}

// processStatus reads the agent's form of a status, and writes Proxmox's.
type processStatus struct {
	Exited       flag   `json:"exited"`
	ExitCode     *int   `json:"exitcode,omitempty"`
	Signal       *int   `json:"signal,omitempty"`
	Out          output `json:"out-data,omitempty"`
	Err          output `json:"err-data,omitempty"`
	OutTruncated *flag  `json:"out-truncated,omitempty"`
	ErrTruncated *flag  `json:"err-truncated,omitempty"`
}

// flag is written as 0 or 1.
type flag bool

func (f flag) MarshalJSON() ([]byte, error) {
	if f {
		return []byte("1"), nil
	}
	return []byte("0"), nil
}

// output is read as base64, and written with one character for each byte, which garbles all but ASCII.
type output []byte

func (o output) MarshalJSON() ([]byte, error) {
	characters := make([]rune, len(o))
	for i, b := range o {
		characters[i] = rune(b)
	}
	return json.Marshal(string(characters))
}

func (c *Cluster) execStatus(vm Guest, args arguments, _ *Call) reply {
	pid, _ := strconv.Atoi(scalar(args["pid"])) // the schema has checked it
	answer := vm.ask("guest-exec-status", agentArguments{PID: &pid})
	if answer.status != http.StatusOK {
		return answer
	}
	var status processStatus
	if err := json.Unmarshal(answer.data, &status); err != nil {
		return die("%v", err)
	}
	return succeed(status)
}

func (c *Cluster) fileRead(vm Guest, args arguments, _ *Call) reply {
	opened := vm.ask("guest-file-open", agentArguments{Path: scalar(args["file"])})
	var handle int
	if json.Unmarshal(opened.data, &handle) != nil {
		return opened
	}
	defer vm.ask("guest-file-close", agentArguments{Handle: &handle})
	var file struct {
		Content   output `json:"content"`
		Truncated flag   `json:"truncated,omitempty"`
	}
	for file.Truncated = true; file.Truncated && len(file.Content) < maxFile; {
		read := vm.ask("guest-file-read", agentArguments{Handle: &handle, Count: readSize})
		var part struct {
			Data []byte `json:"buf-b64"`
			EOF  flag   `json:"eof"`
		}
		if json.Unmarshal(read.data, &part) != nil {
			return read
		}
		file.Content, file.Truncated = append(file.Content, part.Data...), !part.EOF
	}
	return succeed(file)
}
