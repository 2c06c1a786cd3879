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
      path: /validate-vrouter-kojuro-date-v1-proxmoxcluster
  failurePolicy: Fail
  name: proxmoxcluster.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - proxmoxclusters
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vrouterbinding
  failurePolicy: Fail
  name: vrouterbinding.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - vrouterbindings
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vrouterconfig
  failurePolicy: Fail
  name: vrouterconfig.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - vrouterconfigs
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vrouterdaemon
  failurePolicy: Fail
  name: vrouterdaemon.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    - DELETE
    resources:
    - vrouterdaemons
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vrouterparams
  failurePolicy: Fail
  name: vrouterparams.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - DELETE
    resources:
    - vrouterparams
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vroutertarget
  failurePolicy: Fail
  name: vroutertarget.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    - DELETE
    resources:
    - vroutertargets
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-vrouter-kojuro-date-v1-vroutertemplate
  failurePolicy: Fail
  name: vroutertemplate.vrouter.kojuro.date
  rules:
  - apiGroups:
    - vrouter.kojuro.date
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - vroutertemplates
  sideEffects: None
