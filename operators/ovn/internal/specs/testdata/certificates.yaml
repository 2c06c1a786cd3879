- metadata:
    labels:
      app.kubernetes.io/component: nb
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
    name: ovn-nb-server
  spec:
    commonName: ovn-nb-server
    dnsNames:
    - ovn-nb-0.demo.svc
    issuerRef:
      kind: Issuer
      name: ovn-ca
    privateKey:
      algorithm: ECDSA
      rotationPolicy: Always
    secretName: ovn-nb-server
    secretTemplate:
      labels:
        owner: ovn
    usages:
    - server auth
    - client auth
    - digital signature
  status: {}
- metadata:
    labels:
      app.kubernetes.io/component: sb
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
    name: ovn-sb-server
  spec:
    commonName: ovn-sb-server
    dnsNames:
    - ovn-sb-0.demo.svc
    - ovn-sb-1.demo.svc
    - ovn-sb-2.demo.svc
    issuerRef:
      kind: Issuer
      name: ovn-ca
    privateKey:
      algorithm: ECDSA
      rotationPolicy: Always
    secretName: ovn-sb-server
    secretTemplate:
      labels:
        owner: ovn
    usages:
    - server auth
    - client auth
    - digital signature
  status: {}
- metadata:
    labels:
      app.kubernetes.io/component: sb-relay
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
    name: ovn-sb-relay
  spec:
    commonName: ovn-sb-relay
    dnsNames:
    - ovn-sb-relay.demo.svc
    issuerRef:
      kind: Issuer
      name: ovn-ca
    privateKey:
      algorithm: ECDSA
      rotationPolicy: Always
    secretName: ovn-sb-relay
    secretTemplate:
      labels:
        owner: ovn
    usages:
    - server auth
    - client auth
    - digital signature
  status: {}
- metadata:
    labels:
      app.kubernetes.io/component: client
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
    name: ovn-client
  spec:
    commonName: ovn-client
    issuerRef:
      kind: Issuer
      name: ovn-ca
    privateKey:
      algorithm: ECDSA
      rotationPolicy: Always
    secretName: ovn-client
    secretTemplate:
      labels:
        owner: ovn
    usages:
    - client auth
    - digital signature
  status: {}
