udfkit-baseline: 1

settings:
  - {function: com.acme.shop.Discount, withoutNulls: [0], withRange: [1, 0, 100]}
  - {function: com.acme.shop.Token, ignoring: [Determinism, "tokens are random on purpose"]}

known:
  - [com.acme.shop.MeanPrice, Merge, wrong]
