// Package enroll is the verb that writes the certificate and the configuration of a new agent.
package enroll

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// minDuration is the shortest life that cert-manager gives a certificate.
const minDuration = time.Hour

type options struct {
	flags                   *kube.Flags
	target                  *kube.TargetFlags
	daemon, address, folder string
	duration, timeout       time.Duration
	renew                   bool
}

// Command returns the verb.
func Command(connection *kube.Flags) *cobra.Command {
	o := options{flags: connection}
	command := &cobra.Command{
		Use:   "enroll AGENT",
		Short: "Write the certificate and configuration of a router's agent",
		Long: "Have cert-manager issue the certificate of an agent of a VRouterDaemon, and write it with its key, the CA and the\n" +
			"agent's configuration into a folder to copy onto the router. The key is made here and is sent nowhere.",
		Example: "  kubectl switchyard enroll router-c -n routers\n  kubectl switchyard enroll router-c -n routers --renew",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one agent, by the agentID of its VRouterTarget")
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			ctx, cancel := kube.WithTimeout(ctx, o.timeout)
			defer cancel()
			return o.run(ctx, command, args[0])
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.daemon, "daemon", "", "the VRouterDaemon, if the namespace has several")
	flags.StringVar(&o.address, "address", "", "the HOST:PORT that the agent dials (default the daemon's status.agentAddress)")
	flags.StringVarP(&o.folder, "output-dir", "d", "", "the folder to write (default AGENT)")
	flags.DurationVar(&o.duration, "duration", 365*24*time.Hour, "how long the certificate is valid")
	flags.DurationVar(&o.timeout, "timeout", time.Minute, "how long to wait for the cluster and for cert-manager, or 0 for ever")
	flags.BoolVar(&o.renew, "renew", false, "replace the agent's certificate, key and CA in the folder, and keep its configuration")
	o.target = connection.Target(command)
	return command
}

func (o *options) run(ctx context.Context, command *cobra.Command, agent string) error {
	if err := identity.CheckAgentID(agent); err != nil {
		return err
	}
	if o.duration < minDuration {
		return fmt.Errorf("--duration must be at least %s", minDuration)
	}
	out := folder{path: cmp.Or(o.folder, agent), renew: o.renew}
	if err := out.check(agent); err != nil {
		return err
	}
	daemon, cluster, err := o.find(ctx, o.daemon)
	if err != nil {
		return err
	}
	config, err := o.agentConfig(out, daemon, agent)
	if err != nil {
		return err
	}
	issued, err := issue(ctx, cluster, daemon, agent, o.duration, output.Remarks(command, "warning"))
	if err != nil {
		return err
	}
	if err := out.write(issued, config); err != nil {
		return err
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "Enrolled agent %q with %s %q.\n"+
		"Copy the files in %s to %s on the router, and restart vrouter-agent.service there.\n"+
		"The certificate expires on %s. Before then, run this command again with --renew and copy the files again.\n",
		agent, v1.KindDaemon, daemon.Name, out.path, agentconfig.Dir, issued.expires.UTC().Format("2006-01-02 15:04 MST"))
	return err
}

// agentConfig returns nil if the folder's own is to be kept.
func (o *options) agentConfig(out folder, daemon *v1.VRouterDaemon, agent string) ([]byte, error) {
	address := cmp.Or(o.address, daemon.Status.AgentAddress)
	switch kept := out.has(agentconfig.File); {
	case kept && o.address != "":
		return nil, fmt.Errorf("--renew keeps %s, so change the address in that file and leave out --address", out.file(agentconfig.File))
	case kept:
		return nil, nil
	case address == "":
		return nil, fmt.Errorf("%s %q has no status.agentAddress yet: wait until it is ready, or give --address", v1.KindDaemon, daemon.Name)
	}
	config, err := agentconfig.Config{Server: address, AgentID: agent}.Marshal()
	if err != nil {
		return nil, fmt.Errorf("--address: %w", err)
	}
	return config, nil
}
