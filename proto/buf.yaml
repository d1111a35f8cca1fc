version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # A streaming call takes the same request as its unary twin, and yields events.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_REQUEST_STANDARD_NAME
    - RPC_RESPONSE_STANDARD_NAME
  ignore:
    - grpc # Its names are fixed by the protocol.
