package daemon_test

import (
	"context"
	"regexp"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// These tests stand in for the original programs with bytes that are spelled out, so that no generated code is on their side.

const connectMethod = "/vrouter.agent.v1.AgentService/Connect"

// rawCodec passes a *string as it is.
type rawCodec struct{}

func (rawCodec) Name() string                  { return "proto" }
func (rawCodec) Marshal(v any) ([]byte, error) { return []byte(*v.(*string)), nil }
func (rawCodec) Unmarshal(data []byte, v any) error {
	*v.(*string) = string(data)
	return nil
}

// field is a string or bytes field of protobuf.
func field(number byte, value string) string {
	encoded, size := []byte{number<<3 | 2}, len(value)
	for ; size > 127; size >>= 7 {
		encoded = append(encoded, byte(size)|128)
	}
	return string(append(encoded, byte(size))) + value
}

func rawConnect(t *testing.T, conn *grpc.ClientConn) grpc.ClientStream {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, connectMethod, grpc.ForceCodec(rawCodec{}))
	must(t, err)
	return stream
}

func rawControl(t *testing.T, conn *grpc.ClientConn, method, request string) (response string, err error) {
	err = conn.Invoke(t.Context(), "/vrouter.control.v1.ControlService/"+method, &request, &response, grpc.ForceCodec(rawCodec{}))
	return response, err
}

func wantBytes(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOriginalOperatorAndAgentWorkWithOurServer(t *testing.T) {
	t.Parallel()
	replica := daemontest.StartServer(t, nil)
	control := daemontest.Dial(t, replica.ControlAddress, "", daemontest.Files{})
	agents := daemontest.Dial(t, replica.AgentAddress, "", daemontest.Files{})
	answer := func(method, request string) string {
		response, err := rawControl(t, control, method, request)
		if err != nil {
			return err.Error()
		}
		return response
	}
	const (
		r1      = "\x0a\x02r1"
		request = r1 + "\x12\x3c" + `{"config":"c","commands":"set a","disconnect_policy":"keep"}` + "\x18\x3c"
	)
	wantBytes(t, answer("IsConnected", r1), "")
	wantBytes(t, answer("GetStatus", r1), "")
	wantBytes(t, answer("IsConnected", ""), "rpc error: code = InvalidArgument desc = agent_id is required")
	wantBytes(t, answer("ApplyConfig", request), `rpc error: code = NotFound desc = agent "r1" not connected`)

	stream := rawConnect(t, agents)
	must(t, stream.SendMsg(new("\x0a\x08register\x12\x20"+`{"agent_id":"r1","version":"v1"}`)))
	must(t, stream.SendMsg(new("\x0a\x06status\x12\x07"+`{"a":1}`)))
	await(t, "the status is served", func() bool { return answer("GetStatus", r1) == "\x08\x01\x12\x07"+`{"a":1}`+"\x1a\x02v1" })
	wantBytes(t, answer("IsConnected", r1), "\x08\x01")
	wantStatus(t, streamEnd(t, agents, registerAs("r1")), codes.AlreadyExists, "already connected")
	_, err := operator{t, replica.Control, "r1"}.run(time.Minute, shell("true"))
	wantStatus(t, err, codes.FailedPrecondition, "original agent")

	const dropped = `agent "r1" disconnected before it answered, so the router may have changed`
	for _, c := range []struct{ ack, response string }{
		{`"success":true,"exit_code":0,"stdout":"out","stderr":"err"`, "\x08\x01\x1a\x03out\x22\x03err"},
		{`"success":false,"exit_code":3,"stderr":"err","error":"why"`, "\x10\x03\x22\x03err\x2a\x03why"},
		{`"success":false,"exit_code":0,"error":"why"`, "\x10\x01\x22\x03why\x2a\x03why"},
		{`"success":true,"exit_code":2`, "\x10\x02"},
		{"", "\x10\x01" + field(4, dropped) + field(5, dropped)},
	} {
		responses := make(chan string)
		go func() { responses <- answer("ApplyConfig", request) }()
		var message string
		must(t, stream.RecvMsg(&message))
		id := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(message)[1]
		wantBytes(t, message, "\x0a\x0capply_config"+field(2, id)+field(3, `{"id":"`+id+`","config":"c","commands":"set a","disconnect_policy":"keep"}`))
		if c.ack == "" {
			must(t, stream.CloseSend())
		} else {
			must(t, stream.SendMsg(new("\x0a\x0aconfig_ack"+field(2, `{"id":"`+id+`",`+c.ack+"}"))))
		}
		wantBytes(t, <-responses, c.response)
	}
}

func TestOriginalAgentIsNotSentAChangeThatWouldWait(t *testing.T) {
	t.Parallel()
	replica := daemontest.StartServer(t, nil)
	changes, proceed := make(chan string, 3), make(chan struct{})
	replica.StartOriginalAgent("r1", func(change pb.ApplyPayload) pb.ConfigAck {
		changes <- change.Commands
		<-proceed
		return pb.ConfigAck{Success: true}
	})
	o := operator{t, replica.Control, "r1"}
	_, err := o.applyConfig("slow", 1)
	wantStatus(t, err, codes.DeadlineExceeded, "no answer in time")
	_, err = o.applyConfig("given up", 1)
	wantStatus(t, err, codes.DeadlineExceeded, "was not sent")
	close(proceed)
	_, err = o.applyConfig("next", 60)
	must(t, err)
	wantIDs(t, "the agent got", []string{<-changes, <-changes}, "slow", "next")
}

func TestOurAgentWorksWithTheOriginalDaemon(t *testing.T) {
	t.Parallel()
	streams := make(chan grpc.ServerStream)
	original := grpc.NewServer(grpc.ForceServerCodec(rawCodec{}), grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		if method, _ := grpc.MethodFromServerStream(stream); method != connectMethod {
			return status.Error(codes.Unimplemented, "unknown method")
		}
		streams <- stream
		<-stream.Context().Done()
		return nil
	}))
	listener, router := daemontest.Listen(t), daemontest.NewRouter(t)
	go func() { _ = original.Serve(listener) }()
	t.Cleanup(original.Stop)
	daemontest.StartAgent(t, listener.Addr().String(), "r1", daemontest.Files{}, router)

	stream := <-streams
	expect := func(want string) {
		t.Helper()
		var got string
		must(t, stream.RecvMsg(&got))
		wantBytes(t, got, want)
	}
	expect("\x0a\x08register" + field(2, `{"agent_id":"r1","version":"test","boot_id":"`+router.BootID()+`","capabilities":["run"]}`))
	expect("\x0a\x06status" + field(2, `{"boot_id":"`+router.BootID()+`"}`))
	must(t, stream.SendMsg(new("\x0a\x07unknown")))
	for range 2 {
		must(t, stream.SendMsg(new("\x0a\x0capply_config\x12\x01a\x1a\x1d"+`{"id":"a","commands":"set a"}`)))
		expect("\x0a\x0aconfig_ack\x12\x27" + `{"id":"a","success":true,"exit_code":0}`)
	}
	if len(router.Saved()) != 1 {
		t.Errorf("a message that came twice saved %q", router.Saved())
	}
	router.Reject("no")
	must(t, stream.SendMsg(new("\x0a\x0capply_config\x12\x01b\x1a\x1d"+`{"id":"b","commands":"set a"}`)))
	const why = `"the router did not take the change, and is unchanged: no"`
	expect("\x0a\x0aconfig_ack" + field(2, `{"id":"b","success":false,"exit_code":1,"stderr":`+why+`,"error":`+why+`}`))
}
