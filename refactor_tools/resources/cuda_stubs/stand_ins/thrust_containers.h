// Thrust's vectors. Like the real ones, they bring its algorithms along.
#pragma once

#include <stand_ins/thrust_algorithms.h>

#include <initializer_list>
#include <vector>

namespace thrust {

template <typename T>
class device_vector {
 public:
  using value_type = T;
  using iterator = device_ptr<T>;

  device_vector();
  explicit device_vector(size_t, const T& = T());
  device_vector(std::initializer_list<T>);
  template <typename U>
  device_vector(const std::vector<U>&);
  template <typename Iterator, typename = decltype(*std::declval<Iterator>())>
  device_vector(Iterator, Iterator);

  device_ptr<T> data();
  device_ptr<const T> data() const;
  iterator begin() const;
  iterator end() const;
  reverse_iterator<iterator> rbegin() const;
  reverse_iterator<iterator> rend() const;
  T& operator[](size_t) const;
  T& front() const;
  T& back() const;
  size_t size() const;
  bool empty() const;
  void resize(size_t, const T& = T());
  void push_back(const T&);
  void clear();
};

template <typename T>
struct host_vector : std::vector<T> {
  using std::vector<T>::vector;
  host_vector();
  host_vector(const std::vector<T>&);
  host_vector(const device_vector<T>&);
};

}  // namespace thrust
