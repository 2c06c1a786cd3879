---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validating-webhook-configuration
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-ovn-openstack-c5c3-io-v1alpha1-ovncentral
  failurePolicy: Fail
  name: vovncentral.ovn.openstack.c5c3.io
  rules:
  - apiGroups:
    - ovn.openstack.c5c3.io
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - ovncentrals
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-ovn-openstack-c5c3-io-v1alpha1-ovnchassis
  failurePolicy: Fail
  name: vovnchassis.ovn.openstack.c5c3.io
  rules:
  - apiGroups:
    - ovn.openstack.c5c3.io
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - ovnchassis
  sideEffects: None
