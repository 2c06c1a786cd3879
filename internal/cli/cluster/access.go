package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
)

const (
	parallelReviews = 16
	shownRefusals   = 12
)

// checkServer tries the certificate as the operator will judge it. It never calls --server, which from here may be
// another machine.
func (o *options) checkServer(ctx context.Context, a *account) error {
	host, err := hostOf(a.cluster.Server)
	if err != nil {
		return err
	}
	if isLocal(host) {
		o.warn(a.cluster.Server + " is a local address. If the operators reach the target by another, give it with --server")
	}
	if a.cluster.InsecureSkipTLSVerify {
		o.warn("with insecure-skip-tls-verify, the operators will send the credentials to whoever answers")
		return nil
	}
	config := rest.CopyConfig(a.fromHere)
	config.CAFile, config.CAData, config.Insecure, config.ServerName = "", a.cluster.CertificateAuthorityData, false, cmp.Or(a.cluster.TLSServerName, host)
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err == nil {
		err = server.RESTClient().Get().AbsPath("/api").Do(ctx).Error()
	}
	var untrusted *tls.CertificateVerificationError
	switch {
	case errors.As(err, &untrusted) && o.server != "":
		o.warn(fmt.Sprintf("unless --server shows another certificate than the address that you use, the operators will refuse it: %v", untrusted.Err))
	case err != nil:
		return fmt.Errorf("trying the credentials on the target cluster: %w", err)
	}
	return nil
}

// checkAccess asks the target, with the account's own credentials, about each right. It returns their number.
func (o *options) checkAccess(ctx context.Context, a *account, operators []string) (int, error) {
	rights, err := neededRights(operators, a.namespaces)
	if err != nil {
		return 0, err
	}
	cluster, err := kube.Open(ctx, a.fromHere)
	if err != nil {
		return 0, err
	}
	switch admin, err := allowed(ctx, cluster, right{Verb: "*", Group: "*", Resource: "*"}); {
	case err != nil:
		return 0, err
	case admin && !o.allowAdmin:
		return 0, fmt.Errorf("these are an administrator's credentials, which may do anything on the target: use the chart %s, or give --allow-admin", chart)
	}
	granted := make([]bool, len(rights))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReviews)
	for i, r := range rights {
		group.Go(func() (err error) {
			granted[i], err = allowed(ctx, cluster, r)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	var missing []right
	for i, r := range rights {
		if !granted[i] {
			missing = append(missing, r)
		}
	}
	if len(missing) > 0 {
		return 0, fmt.Errorf("the account lacks %d of the %d rights that the operators (%s) need, so nothing was written:\n%s\nUpgrade the chart %s, or narrow --namespaces or --operators",
			len(missing), len(rights), strings.Join(operators, ", "), listRights(missing), chart)
	}
	return len(rights), nil
}

func allowed(ctx context.Context, cluster *kube.Cluster, r right) (bool, error) {
	resource, subresource, _ := strings.Cut(r.Resource, "/")
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: r.Namespace, Group: r.Group, Resource: resource, Subresource: subresource, Verb: r.Verb},
	}}
	if err := cluster.Create(ctx, review); err != nil {
		return false, fmt.Errorf("checking the account's rights on the target cluster: %w", err)
	}
	return review.Status.Allowed, nil
}

// listRights gives a line to each resource of a namespace. The rights are sorted.
func listRights(rights []right) string {
	var lines []string
	for i, r := range rights {
		if i > 0 && r.subject() == rights[i-1].subject() {
			lines[len(lines)-1] += ", " + r.Verb
		} else {
			lines = append(lines, "  "+r.subject()+": "+r.Verb)
		}
	}
	if more := len(lines) - shownRefusals; more > 0 {
		lines = append(lines[:shownRefusals], fmt.Sprintf("  and %d more", more))
	}
	return strings.Join(lines, "\n")
}
