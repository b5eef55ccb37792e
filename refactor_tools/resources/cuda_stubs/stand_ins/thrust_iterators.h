// Thrust's pointers and iterators.
#pragma once

#include <stand_ins/thrust_values.h>

#include <cstddef>
#include <iterator>

namespace fluid2phi::stand_in {

template <typename Self, typename Value, typename Reference = Value&>
struct Iterator {
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = Value*;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  reference operator*() const;
  reference operator[](difference_type) const;
  Self& operator++();
  Self& operator--();
  Self& operator+=(difference_type);
  Self& operator-=(difference_type);
  Self operator+(difference_type) const;
  Self operator-(difference_type) const;
  difference_type operator-(const Iterator&) const;
  bool operator==(const Iterator&) const;
  bool operator!=(const Iterator&) const;
  bool operator<(const Iterator&) const;
};

template <typename Self, typename Base>
using IteratorLike =
    Iterator<Self, typename std::iterator_traits<Base>::value_type,
             typename std::iterator_traits<Base>::reference>;

}  // namespace fluid2phi::stand_in

namespace thrust {

using std::distance, std::make_reverse_iterator, std::reverse_iterator;

template <typename T>
struct device_ptr : fluid2phi::stand_in::Iterator<device_ptr<T>, T> {
  device_ptr();
  explicit device_ptr(T*);
  template <typename U>
  device_ptr(const device_ptr<U>&);
  T* get() const;
};
template <typename T>
device_ptr<T> device_pointer_cast(T*);
template <typename T>
T* raw_pointer_cast(device_ptr<T>);
template <typename T>
T* raw_pointer_cast(T*);

template <typename T>
struct counting_iterator
    : fluid2phi::stand_in::Iterator<counting_iterator<T>, T, T> {
  explicit counting_iterator(T = T());
};
template <typename T>
counting_iterator<T> make_counting_iterator(T);

template <typename T>
struct constant_iterator
    : fluid2phi::stand_in::Iterator<constant_iterator<T>, T, T> {
  explicit constant_iterator(T);
};
template <typename T>
constant_iterator<T> make_constant_iterator(T);

template <typename Function, typename Base>
struct transform_iterator
    : fluid2phi::stand_in::IteratorLike<transform_iterator<Function, Base>,
                                        Base> {
  transform_iterator(Base, Function);
};
template <typename Function, typename Base>
transform_iterator<Function, Base> make_transform_iterator(Base, Function);

template <typename Tuple>
struct zip_iterator
    : fluid2phi::stand_in::Iterator<zip_iterator<Tuple>, Tuple> {};
template <typename Tuple>
zip_iterator<Tuple> make_zip_iterator(Tuple);

class iterator_core_access;
template <typename Derived, typename Base, typename... Options>
struct iterator_adaptor : fluid2phi::stand_in::IteratorLike<Derived, Base> {
  iterator_adaptor();
  explicit iterator_adaptor(const Base&);
  const Base& base() const;
};

}  // namespace thrust
