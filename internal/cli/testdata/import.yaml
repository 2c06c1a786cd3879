---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  name: free
  namespace: import
spec:
  config: |
    interfaces {
        /* To Zürich: a line that is long enough for an emitter of YAML to think of folding it, which it must not */
        ethernet eth0 {
            description "a: b # c {{ d }}"
        }
    }
    system {
        login {
            user vyos {
                authentication {
                    encrypted-password <keep>
                }
            }
        }
    }
  targetRef:
    name: free
